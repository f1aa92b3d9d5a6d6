"""Both back ends against the oracles, move for move."""

from random import Random

import boards
import oracles
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from gridbfs import MarbleEscape, TwoCoins, WallBreak

attempts = st.text("DLRU", max_size=12)


def check(puzzle, game, backend, limit, attempt):
    found = puzzle.solve(max_moves=limit, backend=backend)
    assert (found and found.moves) == oracles.solve(game, limit)
    assert puzzle.play(attempt).outcome == oracles.play(game, attempt)
    if found:
        assert puzzle.play(found.moves).outcome == "solved"
        assert puzzle.solve(max_moves=found.length, backend=backend) == found
        assert not found.length or puzzle.solve(found.length - 1, backend) is None


@given(boards.piece_grids("oo"), boards.limits, attempts)
@example(["oo"], None, "")
def test_coins(backend, grid, limit, attempt):
    check(TwoCoins(boards.text(grid)), oracles.coins(grid), backend, limit, attempt)


@given(boards.piece_grids("RBO", side=12), boards.limits, attempts)
def test_two_marbles(backend, grid, limit, attempt):
    check(MarbleEscape(boards.text(grid)), oracles.marbles(grid), backend, limit, attempt)


@given(boards.piece_grids(boards.crowds), boards.limits, attempts)
@example(["RO"], None, "")
def test_many_marbles(backend, grid, limit, attempt):
    check(MarbleEscape(boards.text(grid)), oracles.marbles(grid), backend, limit, attempt)


@pytest.mark.parametrize("seed", range(12))
def test_marbles_that_fill_several_words(backend, seed):
    pieces = "R" * (10 + 4 * seed) + "B" * (seed % 2) + "O" * 12
    grid = boards.noise(Random(seed), 9, 9, 0.05, pieces)
    found = MarbleEscape(grid).solve(backend=backend)
    assert (found and found.moves) == oracles.solve(oracles.marbles(grid))


@given(boards.wall_boards(), boards.limits, attempts)
@example((["0"], 0, (0, 0), (0, 0)), 0, "D")
def test_walls(backend, board, limit, attempt):
    grid, *options = board
    check(WallBreak(boards.text(grid), *options), oracles.walls(*board), backend, limit, attempt)


@given(boards.wall_boards(), st.sampled_from([48, 125, 126, 10**18]))
def test_walls_with_many_breaks(backend, board, breaks):
    grid, _, start, goal = board
    found = WallBreak(grid, breaks, start, goal).solve(backend=backend)
    assert found.moves == oracles.solve(oracles.walls(grid, breaks, start, goal))


@given(boards.wall_boards(), st.integers(0, 3), boards.rngs)
def test_distances(backend, board, count, rng):
    grid, breaks, start, _ = board
    puzzle = WallBreak(grid, breaks, start)
    assert puzzle.distances(backend=backend).tolist() == oracles.distances(grid, breaks, [start])
    sources = rng.choices(oracles.where(grid, "0"), k=count)
    assert puzzle.distances(sources, backend).tolist() == oracles.distances(grid, breaks, sources)


@given(boards.wall_boards(), st.integers(0, 14))
def test_distances_within_a_limit(backend, board, limit):
    grid, breaks, start, _ = board
    whole = oracles.distances(grid, breaks, [start])
    field = WallBreak(grid, breaks, start).distances(backend=backend, max_moves=limit)
    assert field.tolist() == [[moves if moves <= limit else -1 for moves in row] for row in whole]


@given(boards.wall_boards(), st.booleans())
def test_routes_and_fewest_breaks(backend, board, fewest):
    grid, breaks, *ends = board
    expected = oracles.fewest_breaks(*board) if fewest else oracles.solve(oracles.walls(*board))
    found = WallBreak(grid, breaks).route(*ends, fewest_breaks=fewest, backend=backend)
    assert (found and found.moves) == expected
    assert found == WallBreak(*board).solve(backend=backend, fewest_breaks=fewest)


def test_distances_past_a_byte_of_breaks(backend):
    grid = ["0" + "1" * 199, "1" * 200]
    field = WallBreak(grid, breaks=150).distances(backend=backend)
    assert field.tolist() == oracles.distances(grid, 150, [(0, 0)])
    assert (field[0, 150], field[0, 151]) == (150, -1)


def test_tilt_boards_with_published_lengths(backend, read_cases):
    published = read_cases("tilt.jsonl")
    assert len(published) == 11
    for case in published:
        found = MarbleEscape(case["board"]).solve(backend=backend)
        assert (found and found.length) == case["length"]
        game = oracles.marbles(case["board"].split())
        assert not found or oracles.play(game, found.moves) == "solved"


@pytest.mark.parametrize("name", ["den312d.map", "Paris_1_256.map"])
@pytest.mark.parametrize("breaks", [0, 1, 4])
def test_routes_on_real_maps(cases, name, breaks):
    path = cases / "maps" / name
    rows = path.read_text().split()[7:]
    grid = ["".join("0" if cell in ".GS" else "1" for cell in row) for row in rows]
    rng, floor, world = Random(breaks), oracles.where(grid, "0"), WallBreak.read(path)
    for _ in range(12 if len(floor) < 5000 else 2):
        start, goal = rng.sample(floor, 2)
        expected = oracles.solve(oracles.walls(grid, breaks, start, goal))
        for backend in ("native", "python"):
            found = world.replace(breaks=breaks, start=start, goal=goal).solve(backend=backend)
            assert (found and found.moves) == expected
