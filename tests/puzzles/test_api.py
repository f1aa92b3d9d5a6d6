import copy
import os
import pickle
from concurrent.futures import ThreadPoolExecutor

import boards
import pytest
from hypothesis import given

import gridbfs
from gridbfs import BoardError, GridBFSError, MarbleEscape, TwoCoins, WallBreak
from gridbfs._backends.walls import WALLS

PUZZLES = [
    TwoCoins("#o#\n.o#"),
    WallBreak("2 3 2\n010\n010\nstart 1 0\ngoal 0 2\n"),
    MarbleEscape("R.O\nB.#"),
]


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_values(puzzle):
    for value in (puzzle, puzzle.solve()):
        for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
            twin = pickle.loads(pickle.dumps(value, protocol))
            assert (twin, hash(twin)) == (value, hash(value))
        assert copy.deepcopy(value) == value
        assert value not in (None, str(value), TwoCoins("oo"), TwoCoins("oo").solve())
        for name in ("rows", "moves", "anything"):
            with pytest.raises(AttributeError):
                setattr(value, name, 1)
    assert eval(repr(puzzle)) == puzzle


@given(boards.wall_boards())
def test_walls_round_trip_and_paths(backend, board):
    grid, breaks, start, goal = board
    puzzle = WallBreak(*board)
    assert (
        WallBreak(str(puzzle))
        == puzzle
        == WallBreak(grid).replace(breaks=breaks, start=start, goal=goal)
    )
    if found := puzzle.solve(backend=backend):
        assert found.path == tuple(cell for (cell,) in puzzle.play(found.moves).positions)
        assert found.path_array.tobytes() == WALLS[backend].trace(found.moves, *start)
        assert (found.path[0], found.path[-1], found.length) == (start, goal, len(found.path) - 1)
        assert found.broken == tuple((y, x) for y, x in found.path if grid[y][x] == "1")


def test_a_solution_with_no_moves_is_truthy(backend):
    found = WallBreak("0").solve(backend=backend)
    assert found
    assert (found.moves, found.length, found.path, found.broken) == ("", 0, ((0, 0),), ())


def test_only_walls_have_a_path():
    assert not hasattr(TwoCoins("oo").solve(), "path")


def test_replays():
    assert TwoCoins(".o\n.o").play("luR") == (
        "solved", "LU", (((0, 1), (1, 1)), ((0, 0), (1, 0)), (None, (0, 0))), None,
    )  # fmt: skip
    assert TwoCoins("oo").play("U").reason == "both coins fall"
    assert MarbleEscape("ORB").play("L").reason == "a blue marble drops into a hole"
    assert WallBreak("0110").play("RR").reason == "no break is left for the wall at (0, 2)"
    assert WallBreak("00").play("U").reason == "the move leaves the board"
    assert MarbleEscape("BRO").pieces == (("red", (0, 1)), ("blue", (0, 0)))


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda p, b: p.solve(-1, b), ValueError, "max_moves must be 0 or more"),
        (lambda p, b: p.solve(1.5, b), TypeError, "max_moves must be a whole number"),
        (lambda p, b: p.solve(None, b, "1G"), TypeError, "max_memory"),
        (lambda p, b: p.solve(backend="fast"), ValueError, "'native' or 'python'"),
        (lambda p, b: p.solve(backend=[]), ValueError, "'native' or 'python'"),
        (lambda p, b: p.play("DX"), ValueError, "move 2 is 'X'"),
        (lambda p, b: p.play(None), TypeError, "string"),
        (lambda p, b: p.replace(breaks=-1), BoardError, "breaks"),
        (lambda p, b: p.replace(breaks=1.0), BoardError, "breaks"),
        (lambda p, b: p.replace(start=(0, 1)), BoardError, "on a wall"),
        (lambda p, b: p.replace(goal=(-1, -1)), BoardError, "off the board"),
        (lambda p, b: p.replace(goal=(1, 2, 3)), BoardError, r"is \(row, col\)"),
        (lambda p, b: p.distances([(9, 9)], b), BoardError, "source .* off the board"),
        (lambda p, b: p.distances((0, 0), b), BoardError, "sources is one cell"),
        (lambda p, b: p.read(0), TypeError, "path"),
        (lambda p, b: gridbfs.compare("00"), TypeError, "takes a puzzle"),
    ],
)
def test_bad_arguments(backend, call, error, cause):
    with pytest.raises(error, match=cause) as caught:
        call(WallBreak("01\n00"), backend)
    assert isinstance(caught.value, GridBFSError)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_huge_limits(backend):
    assert all(puzzle.solve(10**30, backend, 10**30) == puzzle.solve() for puzzle in PUZZLES)


def test_default_backend(monkeypatch):
    monkeypatch.delenv("GRIDBFS_BACKEND", raising=False)
    assert gridbfs.default_backend() == "native"
    monkeypatch.setenv("GRIDBFS_BACKEND", "python")
    assert gridbfs.default_backend() == "python"
    monkeypatch.setenv("GRIDBFS_BACKEND", "rust")
    with pytest.raises(gridbfs.BackendError, match="GRIDBFS_BACKEND"):
        PUZZLES[0].solve()


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_each_solve_reads_the_variable(monkeypatch, puzzle):
    monkeypatch.delenv("GRIDBFS_BACKEND", raising=False)
    found = puzzle.solve()
    for environ in (os.environ, {}):
        monkeypatch.setattr(os, "environ", environ)
        monkeypatch.setitem(environ, "GRIDBFS_BACKEND", "rust")
        with pytest.raises(gridbfs.BackendError):
            puzzle.solve()
        environ["GRIDBFS_BACKEND"] = ""
        assert puzzle.solve() == found


def test_compare():
    both = gridbfs.compare(PUZZLES[1])
    assert both.agree
    assert both.native == both.python == PUZZLES[1].solve()
    known = both._replace(native_seconds=0.002, python_seconds=0.05)
    assert known.speedup == pytest.approx(25)
    assert "2.000 ms" in str(known) and str(known).endswith("native is 25.0 times as fast")
    assert "DIFFER" in str(both._replace(python=None))


def test_threads_share_a_puzzle(backend):
    puzzle = WallBreak(boards.serpentine(41, 70), breaks=2)
    with ThreadPoolExecutor(4) as pool:
        answers = set(pool.map(lambda _: puzzle.solve(backend=backend), range(16)))
    assert answers == {puzzle.solve()}
