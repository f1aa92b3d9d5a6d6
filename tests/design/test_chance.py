"""The chance that random play wins, and `analyze` on many boards."""

import json
from fractions import Fraction
from functools import cache
from random import Random

import oracles
import pytest
from commands import cli, is_one_line_error

from gridbfs import GridBFSError, MarbleEscape, SearchLimitError, Terrain, TwoCoins, win_chance
from gridbfs.rules import Cell, Lost, Rules

PACK = "1 2\nRO\n\n1 3\nR#O\n\n2 3\nRR.\n#.O\n"


class Ledge(Rules):
    """Walk to the G. A wall cannot be entered, and an x is a fall."""

    def fields(self):
        return {"hero": Cell(self.grid.find("S"))}

    def step(self, state, move):
        cell = state[0][0] + move[0], state[0][1] + move[1]
        return {"#": None, "x": Lost("a fall")}.get(self.grid[cell], (cell,))

    def won(self, state):
        return self.grid[state[0]] == "G"


def naive_chance(game, moves):
    @cache
    def chance(state, left):
        if state in ("won", "lost") or not left:
            return Fraction(state == "won")
        return sum(chance(game[1](state, move), left - 1) for move in "DLRU") / 4

    return chance(game[0], moves)


@pytest.mark.parametrize(
    ("kind", "rules", "letters"),
    [(MarbleEscape, oracles.marbles, "ORRBB##"), (TwoCoins, oracles.coins, "oo#######")],
)
def test_it_is_exact(kind, rules, letters):
    random, chances = Random(1), set()
    for _ in range(25):
        cells = "".join(random.sample(letters.ljust(16, "."), 16))
        rows = [cells[first : first + 4] for first in range(0, 16, 4)]
        moves = 2 * len(oracles.solve(rules(rows)) or "")
        chances.add(chance := win_chance(kind(rows)))
        assert chance == naive_chance(rules(rows), moves)
        assert win_chance(kind(rows), 3) == naive_chance(rules(rows), 3)
    assert len(chances) > 8


def test_only_allowed_moves_are_chosen():
    assert win_chance(Ledge(["S.G"])) == Fraction(1, 2) + Fraction(1, 4)
    assert win_chance(Ledge(["xS.G"])) == Fraction(1, 4) + Fraction(1, 16)
    assert win_chance(Ledge(["S#G"]), 5) == 0


def test_limits_and_bad_arguments():
    puzzle = TwoCoins(["....."] * 2 + [".o.o."] + ["....."] * 2)
    with pytest.raises(SearchLimitError, match="max_memory"):
        win_chance(puzzle, 9, max_memory=5000)
    for arguments, cause in [
        ((puzzle, -1), "moves must be 0 or more"),
        (("oo",), "expected a puzzle"),
        ((Terrain([[1, 2]]),), "has costs"),
    ]:
        with pytest.raises(GridBFSError, match=cause):
            win_chance(*arguments)


def test_one_board():
    assert cli("analyze", "marbles", stdin="RO").out.splitlines() == [
        "Fewest moves: 1",
        "Shortest solutions: 1",
        "Reachable positions: 1",
        "Dead positions: 0 (0%)",
        "Random play wins within 2 moves: 1 in 2.29",
    ]
    assert "Random" not in cli("analyze", "marbles", "--no-chance", stdin="RO").out


def test_many_boards_and_files(tmp_path):
    lines = cli("analyze", "marbles", stdin=PACK).out.splitlines()
    assert lines[:2] == [
        "board 1: 1 move, 1 solution, 1 position (0% dead), random play wins 1 in 2.29",
        "board 2: no solution, 1 position (100% dead)",
    ]
    (pack := tmp_path / "pack.txt").write_text(PACK)
    (one := tmp_path / "one.txt").write_text("RO")
    names = [line.split(": ")[0] for line in cli("analyze", "marbles", one, pack).out.splitlines()]
    assert names == [str(one), *(f"{pack}, board {number}" for number in (1, 2, 3))]
    answers = map(json.loads, cli("analyze", "marbles", pack, "--json").out.splitlines())
    third = naive_chance(oracles.marbles(["RR.", "#.O"]), 6)
    found = [(each["length"], each["win_chance"]) for each in answers]
    assert found == [(1, 7 / 16), (None, 0), (3, third)]


def test_a_bad_board_is_named():
    result = cli("analyze", "marbles", stdin=PACK + "\n1 2\nR.\n")
    assert is_one_line_error(result) and "board 4: the board has no hole" in result.err
    assert result.out.count("\n") == 3


def test_a_large_board_skips_the_chance_unless_it_is_asked_for(monkeypatch):
    monkeypatch.setattr("gridbfs._cli.analyze._MOST_TRIES", 3)
    assert "skipped" in cli("analyze", "marbles", stdin="RO").out
    assert "skipped" in cli("analyze", "marbles", stdin=PACK).out
    for words, chance in [([], None), (["--chance"], 7 / 16)]:
        answer = json.loads(cli("analyze", "marbles", "--json", *words, stdin="RO").out)
        assert (answer["length"], answer["win_chance"]) == (1, chance)


def test_long_odds():
    rows = ["#" * 60, "#o" + "." * 58, "#" * 60, "#o" + "#" * 58, "#" * 60]
    out = cli("analyze", "coins", "--no-hardest", stdin="\n".join(rows)).out
    assert float(out.split("within 118 moves: 1 in ")[1]) == pytest.approx(
        1 / naive_chance(oracles.coins(rows), 118), rel=0.05
    )
