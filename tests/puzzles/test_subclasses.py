"""Users' subclasses of the ready puzzles."""

import copy
import inspect
import pickle

import pytest

from gridbfs import MarbleEscape, TwoCoins, WallBreak


class Level(WallBreak):
    def __init__(self, title, rows):
        super().__init__(rows, breaks=2)
        self.title = title


class Tray(TwoCoins):
    def __init__(self, *, title):
        super().__init__(["#####", "#oo..", "#####"])
        self.title = title


@pytest.mark.parametrize("puzzle", [Level("mine", ["0110"]), Tray(title="mine")])
def test_copies_keep_the_class_and_its_attributes(puzzle):
    for twin in (pickle.loads(pickle.dumps(puzzle)), copy.copy(puzzle), copy.deepcopy(puzzle)):
        assert (twin, twin.title, twin.solve()) == (puzzle, "mine", puzzle.solve())


def test_replace_and_hardest_keep_them_too():
    fewer, hardest = Level("mine", ["0110"]).replace(breaks=1), Tray(title="mine").hardest()
    assert (type(fewer), fewer.title, fewer.solve()) == (Level, "mine", None)
    assert (type(hardest), hardest.title, hardest.solve().length) == (Tray, "mine", 3)


@pytest.mark.parametrize("kind", [TwoCoins, WallBreak, MarbleEscape])
def test_the_source_can_be_found(kind):
    assert inspect.getsource(kind).startswith(f"class {kind.__name__}(")
