"""What `generate` must know of a puzzle: where to start, what to change, and what comes of it."""

from collections.abc import Iterator, Sequence
from typing import ClassVar, NamedTuple

from gridbfs._board.model import Board
from gridbfs._dice import Dice
from gridbfs._model.frame import Frame
from gridbfs._model.puzzle import Puzzle, model_of


class Brief(NamedTuple):
    """What a designer asks for."""

    kind: type[Puzzle]
    rows: int
    cols: int
    moves: int
    unique: bool
    backend: str | None
    memory: int
    layout: Board | None = None
    max_walls: int | None = None
    varied: bool = False  # the usual way gave a repeat, so take fewer short cuts

    @property
    def size(self) -> int:
        return self.rows * self.cols


class Candidate(NamedTuple):
    puzzle: Puzzle
    length: int | None  # None if no solution was found
    moves: str | None = None  # a solution, unless the length was found without one


class Recipe:
    """A board is a bytearray of letters, row after row."""

    options: ClassVar[tuple[str, ...]] = ()  # the constructor's keywords
    letters: ClassVar[bytes] = b".#"  # floor and wall
    fixtures: ClassVar[bytes] = b"#"  # the letters that a layout fixes

    def __init__(self, brief: Brief, has_rim: bool = False) -> None:
        self.brief = brief
        self.pieces = b""  # the letters that may be moved about
        shown = enumerate(brief.layout.cells if brief.layout else b"")
        fixed = {place: letter for place, letter in shown if letter in self.fixtures}
        self.frame = Frame((brief.rows, brief.cols), self.letters, has_rim, fixed, brief.max_walls)

    def may_change(self, row: int, col: int) -> bool:
        cols = self.brief.cols
        return 0 <= col < cols and self.frame.is_free(row * cols + col)

    def lengths(self, least: int, most: int) -> range:
        """Those from `least` to `most` that are not plainly impossible."""
        return range(max(least, 1), most + 1)

    def why_impossible(self) -> str | None:
        return None if self.brief.moves else "the puzzle takes at least one move"

    def starts(self, dice: Dice) -> Iterator[bytearray]:
        """A few boards, the more natural first. The first that is long enough is taken.

        Each keeps to the frame.
        """
        raise NotImplementedError

    def candidate(self, cells: bytearray) -> Candidate:
        """The puzzle nearest to the brief that this board readily gives."""
        raise NotImplementedError

    def count_solutions(self, puzzle: Puzzle) -> int:
        """Of a candidate with the length that was asked for."""
        raise NotImplementedError

    def drawing(self, puzzle: Puzzle) -> bytes:
        """A letter for each cell, such that a mirror image of it is the same level."""
        return model_of(puzzle).board().cells

    def trail(self, puzzle: Puzzle, moves: str) -> Sequence[int]:
        """The cells that a solution touches, as row, col, row, col..."""
        raise NotImplementedError
