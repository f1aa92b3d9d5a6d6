"""Ranges of moves, distinct levels, layouts, caps on walls, and rims."""

from concurrent.futures import ThreadPoolExecutor
from itertools import islice, permutations

import oracles
import pytest
from commands import ROOT, cli, is_one_line_error

from gridbfs import (
    GenerationError,
    GridBFSError,
    MarbleEscape,
    TwoCoins,
    WallBreak,
    generate,
    generate_many,
)

TILT = ROOT / "examples" / "tilt-layout.txt"
RULES = {TwoCoins: oracles.coins, MarbleEscape: oracles.marbles, WallBreak: oracles.walls}
BARS = ["......", ".###..", "......", "...##.", "......", "......"]


def rows_of(board):
    return str(board).splitlines()[1:]


def length_of(puzzle):
    return len(oracles.solve(RULES[type(puzzle)](rows_of(puzzle))))


def images(rows):
    """The four turns, and the mirror image of each."""
    found = set()
    for _ in range(4):
        rows = ["".join(column) for column in zip(*rows[::-1], strict=True)]
        found |= {tuple(rows), tuple(rows[::-1])}
    return frozenset(found)


def edge_of(rows):
    return set(rows[0] + rows[-1] + "".join(row[0] + row[-1] for row in rows))


def test_a_tilt_pack():
    words = "--reds 2 --blues 2 --max-walls 6 --moves 5-20 --seed 1 --workers 1"
    status, out, _ = cli("generate", "marbles", "--layout", TILT, *words.split())
    levels = [rows_of(text) for text in out.split("\n\n")]
    assert status == 0
    assert [len(oracles.solve(oracles.marbles(rows))) for rows in levels] == list(range(5, 21))
    for rows in levels:
        assert oracles.where(rows, "O") == [(2, 2)] and len(oracles.where(rows, "#")) <= 6
        assert len(oracles.where(rows, "R")) == len(oracles.where(rows, "B")) == 2


@pytest.mark.parametrize(
    ("kind", "moves", "count", "lengths"),
    [
        (TwoCoins, (2, 4), 6, [2, 2, 3, 3, 4, 4]),
        (TwoCoins, (2, 10), 3, [2, 6, 10]),
        (TwoCoins, (2, 10), 1, [2]),
        (TwoCoins, (2, 10), 0, []),
        (MarbleEscape, [0, 2], 2, [1, 2]),
        (WallBreak, (3, 15), 3, [10, 12, 14]),
        (WallBreak, (11, 14), 2, [12, 14]),
    ],
)
def test_lengths_rise(kind, moves, count, lengths):
    assert list(map(length_of, generate_many(kind, 6, 6, moves, count, seed=1))) == lengths


def test_a_range_is_planned_lazily():
    assert length_of(next(generate_many(TwoCoins, 4, 4, (2, 10**30), 10**30, 1, steps=50))) == 2


@pytest.mark.parametrize(
    ("kind", "rows", "cols", "moves"), [(TwoCoins, 2, 3, 1), (MarbleEscape, 3, 3, 2)]
)
def test_only_repeats_are_replaced(kind, rows, cols, moves):
    order = kind, rows, cols, moves, 12, 1
    plain, pack = list(generate_many(*order)), list(generate_many(*order, distinct=True))
    assert plain == [generate(kind, rows, cols, moves, seed) for seed in range(1, 13)]
    assert plain != pack and set(map(length_of, pack)) == {moves}
    seen = set()
    for draft, level in zip(plain, pack, strict=True):
        assert (level == draft) == (images(rows_of(draft)) not in seen)
        seen.add(images(rows_of(level)))
    assert len(seen) == 12
    assert list(generate_many(kind, rows, cols, (moves, moves), 12, 1, backend="python")) == pack
    with ThreadPoolExecutor(3) as pool:
        assert list(generate_many(*order, distinct=True, executor=pool)) == pack


def test_it_runs_out_when_every_level_is_taken():
    layout, every = ["....", ".O#.", "...."], set()
    for red, blue in permutations(oracles.where(layout, "."), 2):
        grid = [list(row) for row in layout]
        grid[red[0]][red[1]], grid[blue[0]][blue[1]] = "RB"
        if len(oracles.solve(oracles.marbles(grid)) or "") == 1:
            every.add(images(list(map("".join, grid))))
    options = {"layout": layout, "max_walls": 1, "distinct": True, "steps": 2000}
    made = generate_many(MarbleEscape, 3, 4, 1, 99, 1, **options)
    assert {images(rows_of(level)) for level in islice(made, len(every))} == every
    with pytest.raises(GenerationError, match="ran out of distinct 3x4 boards") as caught:
        next(made)
    assert caught.value.index == len(every) > 10


def test_the_command_keeps_what_it_made_before_it_ran_out():
    words = "walls --size 2x2 --moves 2 --count 9 --distinct --seed 1 --steps 200 --workers 1"
    result = cli("generate", *words.split())
    assert is_one_line_error(result, 3) and "board 4 of 9: ran out" in result.err
    boards = result.out.strip().split("\n\n")
    assert sorted("".join(rows_of(board)).count("1") for board in boards) == [0, 1, 2]


@pytest.mark.parametrize(
    ("kind", "moves", "options"),
    [
        (TwoCoins, 6, {"max_walls": 12}),
        (TwoCoins, 6, {}),
        (MarbleEscape, 9, {"max_walls": 7}),
        (MarbleEscape, 4, {"max_walls": 7, "reds": 4, "blues": 3}),
        (WallBreak, 12, {"max_walls": 16, "unique": True}),
        (WallBreak, 12, {}),
    ],
)
def test_a_layout_and_a_cap_are_kept(kind, moves, options):
    for level in generate_many(kind, 6, 6, moves, 3, seed=1, layout=BARS, **options):
        walls = set(oracles.where(rows_of(level), "#1"))
        assert set(oracles.where(BARS, "#")) <= walls
        assert len(walls) <= options.get("max_walls", 36) and length_of(level) == moves


def test_a_level_serves_as_a_layout():
    path = ROOT / "examples" / "marbles.txt"
    model = MarbleEscape.read(path)
    inner_walls = len(oracles.where(rows_of(model), "#")) - 28
    for layout in (path, model):
        level = generate(MarbleEscape, 8, 8, 7, 1, layout=layout, max_walls=inner_walls)
        for letter in "#O":
            assert oracles.where(rows_of(level), letter) == oracles.where(rows_of(model), letter)
        assert length_of(level) == 7


@pytest.mark.parametrize(
    ("words", "has_rim"),
    [("", True), ("--no-rim", False), ("--reds 2", False), ("--reds 5 --blues 3 --rim", True)],
)
def test_rims_are_outside_the_cap(words, has_rim):
    order = f"generate marbles --size 7x7 --moves 4 --max-walls 3 --seed 1 {words}"
    rows = rows_of(cli(*order.split()).out)
    assert (edge_of(rows) == {"#"}) == has_rim
    assert len(oracles.where(rows, "#")) <= 3 + 24 * has_rim
    assert len(oracles.solve(oracles.marbles(rows))) == 4


def test_a_layout_gets_a_rim_only_on_request():
    for rim in (None, True):
        level = generate(MarbleEscape, 5, 5, 2, 1, layout=TILT, rim=rim)
        assert (edge_of(rows_of(level)) == {"#"}) == bool(rim)


@pytest.mark.parametrize(
    ("words", "layout", "cause"),
    [
        ("marbles --moves 3", None, "give --size"),
        ("marbles --size 5x5 --moves 9-5", None, "must rise"),
        ("marbles --size 5x5 --moves 5-", None, "a range such as 5-34"),
        ("marbles --size 5x5 --moves 3 --rim --no-rim", None, "not allowed with"),
        ("marbles --size 3x3 --moves 3 --rim", None, "as well as a rim"),
        ("coins --size 5x5 --moves 3 --no-rim", None, "rim does not apply"),
        ("marbles --size 5x5 --moves 3", "...\n.O.", "the layout is 2x3"),
        ("marbles --moves 3", "...\n.O?", "standard input: line 2, column 3"),
        ("marbles --moves 3 --max-walls 1", "#.#\n.O.", "shows 2 walls"),
        ("marbles --moves 3", "#O#\n#.O", "as well as the layout"),
        ("marbles --moves 3 --rim", ".O.\n...\n...", "would cover a hole"),
        ("marbles --moves 3 --no-rim", "#####\n#...#\n#####", "shows a rim"),
        ("coins --moves 3", "...\n.O.", "has no holes"),
        ("walls --moves 3", "#..\n...", "a wall on the first or last corner"),
        ("walls --moves 3", ".S.\n..G", "corner to corner"),
    ],
)
def test_bad_commands(words, layout, cause):
    more = ["--layout", "-"] if layout else []
    result = cli("generate", *words.split(), *more, stdin=layout or "")
    assert is_one_line_error(result) and cause in result.err


@pytest.mark.parametrize(
    ("moves", "options", "cause"),
    [
        (range(3, 9), {}, "a pair such as"),
        ((3, 4, 5), {}, "a pair such as"),
        ((3, "9"), {}, "moves must be a whole number"),
        (3, {"max_walls": -1}, "max_walls must be 0 or more"),
        (3, {"rim": "no"}, "rim must be"),
        (3, {"layout": 7}, "the layout: a board is text"),
    ],
)
def test_bad_arguments(moves, options, cause):
    with pytest.raises(GridBFSError, match=cause):
        generate_many(MarbleEscape, 5, 5, moves, 2, **options)


def test_one_board_has_one_length():
    with pytest.raises(GridBFSError, match="use generate_many"):
        generate(MarbleEscape, 5, 5, (3, 9))
