from math import comb

import boards
import oracles
import pytest
from hypothesis import given, settings

from gridbfs import BoardError, MarbleEscape, TwoCoins

few = settings(max_examples=60)


@few
@given(boards.piece_grids("oo", side=5, wide=False))
def test_coins_match_brute_force(backend, grid):
    assert TwoCoins(grid).analyze(backend) == oracles.analyze(oracles.coins(grid))
    hardest = oracles.hardest(oracles.coins, grid, "oo")
    assert TwoCoins(grid).hardest(backend) == (hardest and TwoCoins(hardest))


@few
@given(boards.piece_grids("RBO", side=5, wide=False))
def test_two_marbles_match_brute_force(backend, grid):
    assert MarbleEscape(grid).analyze(backend) == oracles.analyze(oracles.marbles(grid))
    hardest = oracles.hardest(oracles.marbles, grid, "RB")
    assert MarbleEscape(grid).hardest(backend) == (hardest and MarbleEscape(hardest))


@few
@given(boards.piece_grids(boards.crowds, side=5, wide=False))
def test_many_marbles_match_brute_force(backend, grid):
    assert MarbleEscape(grid).analyze(backend) == oracles.analyze(oracles.marbles(grid))


@few
@given(boards.piece_grids("oo", side=10, wide=False), boards.piece_grids("RBOO", 12, wide=False))
def test_back_ends_agree_on_larger_boards(coins, marbles):
    for puzzle in (TwoCoins(coins), MarbleEscape(marbles)):
        assert puzzle.analyze("native") == puzzle.analyze("python")
        assert puzzle.hardest("native") == puzzle.hardest("python")


def test_solutions_are_counted_past_64_bits(backend):
    grid = ["#." + "#" * 78, *["#" + "." * 78 + "#"] * 77, "#" + "." * 76 + "oo#", "#" * 80]
    analysis = TwoCoins(grid).analyze(backend)
    # The left coin goes 76 left and 77 up in any order, then twice up and out. The other is
    # beside it until then, and stays behind.
    assert (analysis.length, analysis.solutions) == (155, comb(76 + 77, 76))
    assert analysis.solutions > 2**64


def test_hardest_needs_one_marble_of_each_colour(backend):
    with pytest.raises(BoardError, match="one red and one blue"):
        MarbleEscape("RRBO").hardest(backend)
