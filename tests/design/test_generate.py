import oracles
import pytest
from commands import ROOT, cli

from gridbfs import (
    GenerationError,
    GridBFSError,
    MarbleEscape,
    TwoCoins,
    WallBreak,
    generate,
    generate_many,
)
from gridbfs._judge.problems import PROBLEMS
from gridbfs._model.puzzle import model_of

RULES = {TwoCoins: oracles.coins, MarbleEscape: oracles.marbles, WallBreak: oracles.walls}


def game(puzzle):
    grid = str(puzzle).splitlines()[1:]
    return RULES[type(puzzle)](grid, *([puzzle.breaks] if isinstance(puzzle, WallBreak) else []))


@pytest.mark.parametrize("unique", [False, True])
@pytest.mark.parametrize(
    ("kind", "rows", "cols", "moves", "options", "problem"),
    [
        (TwoCoins, 12, 12, 25, {}, "16197"),
        (TwoCoins, 1, 2, 1, {}, None),
        (TwoCoins, 15, 20, 18, {}, "16197"),
        (WallBreak, 12, 12, 40, {}, "2206"),
        (WallBreak, 9, 14, 31, {"breaks": 3}, "14442"),
        (WallBreak, 1, 1, 0, {}, "2206"),
        (MarbleEscape, 10, 10, 30, {}, "15653"),
        (MarbleEscape, 3, 5, 1, {}, "13460"),
        (MarbleEscape, 16, 16, 25, {}, None),
        (MarbleEscape, 5, 5, 15, {"reds": 2, "blues": 3}, None),
    ],
)
def test_the_optimum_is_exact(kind, rows, cols, moves, options, problem, unique):
    if unique and (kind, cols) == (TwoCoins, 2):  # "oo" wins by L and by R
        cols = 3
    puzzle = generate(kind, rows, cols, moves, 1, unique, **options)
    assert (type(puzzle), puzzle.rows, puzzle.cols) == (kind, rows, cols)
    assert len(oracles.solve(game(puzzle))) == moves
    assert not unique or oracles.count_solutions(game(puzzle)) == 1
    assert problem is None or PROBLEMS[problem].is_legal(model_of(puzzle).board())
    for option, letter in (("reds", "R"), ("blues", "B")):
        assert option not in options or str(puzzle).count(letter) == options[option]


@pytest.mark.slow
def test_sixty_tilts():
    puzzle = generate(MarbleEscape, 10, 10, moves=60, seed=1)
    assert len(oracles.solve(game(puzzle))) == 60
    assert PROBLEMS["15653"].is_legal(model_of(puzzle).board())


def test_the_hardest_example(backend):
    puzzle = MarbleEscape.read(ROOT / "examples" / "hardest-marbles.txt")
    assert puzzle.solve(backend=backend).length == len(oracles.solve(game(puzzle))) == 109
    assert PROBLEMS["15653"].is_legal(model_of(puzzle).board())


@pytest.mark.parametrize(("kind", "moves"), [(TwoCoins, 11), (WallBreak, 20), (MarbleEscape, 15)])
def test_a_seed_gives_one_board(kind, moves):
    made = [generate(kind, 7, 8 - (kind is WallBreak), moves, seed, True) for seed in (3, 4)]
    assert made[0] != made[1]
    for options in ({"backend": "python"}, {"workers": 2}):
        assert (
            list(generate_many(kind, 7, made[0].cols, moves, 2, 3, unique=True, **options)) == made
        )


def test_it_says_when_it_falls_short():
    with pytest.raises(
        GenerationError, match=r"exactly 90 moves.* 200 steps; the best has"
    ) as caught:
        generate(MarbleEscape, 6, 6, moves=90, seed=1, steps=200)
    assert 3 < caught.value.best.solve().length < 90
    with pytest.raises(GenerationError, match="takes 8 moves, or 10") as caught:
        generate(WallBreak, 5, 5, moves=9, seed=1)
    assert caught.value.best.solve().length in (8, 10)


@pytest.mark.parametrize(
    ("arguments", "options", "cause"),
    [
        (("coins", 5, 5, 3), {}, "kind must be"),
        ((TwoCoins, 0, 5, 3), {}, "rows must be 1 or more"),
        ((TwoCoins, 1, 1, 1), {}, "cannot hold"),
        ((TwoCoins, 10**5, 10**5, 1), {}, "too large"),
        ((TwoCoins, 5, 5, 3), {"breaks": 2}, "breaks does not apply"),
        ((MarbleEscape, 2, 2, 1), {"reds": 4}, "cannot hold"),
        ((WallBreak, 5, 5, -1), {}, "moves must be"),
    ],
)
def test_bad_orders(arguments, options, cause):
    with pytest.raises(GridBFSError, match=cause):
        generate(*arguments, **options)


@pytest.mark.slow
def test_the_command_gives_the_same_boards_on_any_number_of_workers():
    words = ["generate", "marbles", "--size", "7x8", "--moves", 12, "--seed", 5, "--count", 3]
    words.append("--distinct")
    one, two = cli(*words, "--workers", 1), cli(*words, "--workers", 2)
    assert one == two
    assert one.out.startswith(str(generate(MarbleEscape, 7, 8, 12, 5)))
    assert cli("solve", "marbles", stdin=one.out).out.count(": 12 moves: ") == 3


def test_the_command_shows_the_best_when_it_falls_short():
    status, out, err = cli("generate", "coins", "--size", "4x4", "--moves", 30, "--steps", 50)
    assert (status, out) == (3, "")
    assert err.startswith("4 4\n") and "the best has" in err.splitlines()[-1]
