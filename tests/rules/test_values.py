"""Boards, options, stored text, pickles and play."""

import copy
import pickle
import pickletools
from typing import ClassVar

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridbfs import BoardError, GridBFSError
from gridbfs.gallery import KeysAndDoors, KnightJumps
from gridbfs.rules import Cell, Int, Lost, Rules


class Still(Rules):
    size: int = 1
    dark: bool = False
    name: str = ""
    spots: tuple[int, ...] = ()
    shared: ClassVar[list] = []
    _mine: float = 0.5

    def fields(self):
        self.worked_out = lambda: "this cannot be pickled"
        return {"n": Int(0, below=1)}

    def step(self, state, move):
        return None

    def won(self, state):
        return True


class Hop(Rules):
    moves = {"hop": 1, "Hop": 2, "leap": 3}

    def fields(self):
        return {"frog": Cell((0, 0))}

    def step(self, state, move):
        cell = 0, state[0][1] + move
        if self.grid[cell] == "~":
            return Lost("splash")
        return (cell,) if cell in self.grid else None

    def won(self, state):
        return state[0][1] == self.cols - 1


def tiles(puzzle):
    return [[puzzle.grid[row, col] for col in range(puzzle.cols)] for row in range(puzzle.rows)]


def boards_of(cells):
    return st.integers(1, 5).flatmap(
        lambda cols: st.lists(st.lists(cells, min_size=cols, max_size=cols), min_size=1, max_size=4)
    )


letters = st.sampled_from(" \t|12#aé{\u2028\x0c\ufeff") | st.characters(exclude_characters="\r\n")
options = st.fixed_dictionaries(
    {},
    optional={
        "size": st.integers(),
        "dark": st.booleans(),
        "name": st.text(),
        "spots": st.lists(st.integers()).map(tuple),
    },
)


@given(boards_of(letters) | boards_of(st.integers()), options)
def test_round_trips(board, options):
    puzzle = Still(board, **options)
    assert tiles(puzzle) == board
    for twin in (Still(str(puzzle)), pickle.loads(pickle.dumps(puzzle)), copy.deepcopy(puzzle)):
        assert (twin, hash(twin), tiles(twin)) == (puzzle, hash(puzzle), board)
        assert {name: getattr(twin, name) for name in options} == options


@pytest.mark.parametrize(
    ("board", "expected"),
    [
        ("aB\n c\n", [["a", "B"], [" ", "c"]]),
        (b"\xef\xbb\xbfab\r\ncd\r\n", [["a", "b"], ["c", "d"]]),
        ("1 2\n01", [["0", "1"]]),
        ("1 2\n3 4", [["1", " ", "2"], ["3", " ", "4"]]),
        ([[1, -2]], [[1, -2]]),
        (np.array([[3], [4]], dtype=np.uint8), [[3], [4]]),
    ],
)
def test_boards_are_taken_literally(board, expected):
    assert tiles(Still(board)) == expected


def test_ragged_rows_need_a_pad():
    with pytest.raises(BoardError, match="ragged row"):
        Still(["ab", "c"])
    assert tiles(type("Padded", (Still,), {"pad": "-"})(["a", "bc"])) == [["a", "-"], ["b", "c"]]


def test_off_the_board():
    assert [Still("ab").grid[cell] for cell in [(0, -1), (-1, 0), (0, 2)]] == ["#"] * 3
    assert Still([[5]]).grid[-1, -1] == -1
    assert type("Sea", (Still,), {"outside": "~"})("a").grid[9, 9] == "~"


def test_options_count_in_equality():
    assert Still(".", size=2) != Still(".") == Still(".", size=1)
    assert Still([[1]]) != Still("1")
    assert Still(str(Still(".", size=2)), size=3).size == 3
    with pytest.raises(AttributeError, match="fixed once"):
        Still(".").size = 2


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"shared": 1}, "no option 'shared'; its options are size, dark, name and spots"),
        ({"_mine": 1}, "no option '_mine'"),
        ({"size": "2"}, "'size' must be a whole number"),
        ({"dark": 2}, "'dark' must be True or False"),
        ({"spots": "12"}, "'spots' must be a tuple of whole numbers"),
    ],
)
def test_bad_options(options, cause):
    with pytest.raises(GridBFSError, match=cause):
        Still(".", **options)


def test_the_stored_text():
    assert str(KeysAndDoors(["0.1"])) == "gridbfs letters 1x3\n0.1\n"
    assert str(Hop(["a ", "bc"])) == "gridbfs letters 2x2\n|a |\n|bc|\n"
    assert str(KnightJumps([[0, 1], [0, 0]], jumps=2)) == (
        'gridbfs numbers 2x2 {"jumps": 2, "start": [], "goal": []}\n0 1\n0 0\n'
    )


def test_pickles_name_public_paths_only():
    puzzle = KeysAndDoors(["a0.A1"])
    for thing in (puzzle, puzzle.solve(), puzzle.play("LR"), puzzle.analyze()):
        data = pickle.dumps(thing)
        words = [word for _, word, _ in pickletools.genops(data) if isinstance(word, str)]
        assert not [word for word in words if word.startswith("_") or "._" in word]
        assert pickle.loads(data) == thing


def test_a_solution(backend):
    found = Hop("...~.~.").solve(backend=backend)
    assert (found.steps, found.moves) == (("hop", "leap", "Hop"), "hop leap Hop")
    assert (found.length, found.cost) == (3, 3)
    assert found.path == ((0, 0), (0, 1), (0, 4), (0, 6))
    assert found.states == tuple((cell,) for cell in found.path)


def test_a_start_that_has_won(backend):
    found = Still(".").solve(backend=backend)
    assert found and (found.moves, found.cost, found.states) == ("", 0, ((0,),))


def test_play():
    puzzle = Hop("...~.~.")
    assert puzzle.play("Hop").positions[-1] == ((0, 2),)
    assert puzzle.play(["hop", "LEAP", "Hop"]).outcome == "solved"
    assert puzzle.play("leap hop")[::3] == ("lost", "splash")
    assert puzzle.play("hop leap leap")[::3] == ("lost", "the move is not allowed")
    with pytest.raises(GridBFSError, match="move 2 is 'skip'; the moves are hop, Hop and leap"):
        puzzle.play("hop skip")
