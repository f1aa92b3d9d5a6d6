"""What `generate` must know of a puzzle: where to start, what to change, and what comes of it."""

from collections.abc import Iterator, Sequence
from typing import ClassVar, NamedTuple

from gridbfs._dice import Dice
from gridbfs._model.puzzle import Puzzle


class Brief(NamedTuple):
    """What a designer asks for."""

    kind: type[Puzzle]
    rows: int
    cols: int
    moves: int
    unique: bool
    backend: str | None
    memory: int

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

    def __init__(self, brief: Brief) -> None:
        self.brief = brief
        self.pieces = b""  # the letters that may be moved about
        self.margin = 0  # 1 keeps the rim as it is

    def may_change(self, row: int, col: int) -> bool:
        edge = self.margin
        return edge <= row < self.brief.rows - edge and edge <= col < self.brief.cols - edge

    def why_impossible(self) -> str | None:
        return None if self.brief.moves else "the puzzle takes at least one move"

    def starts(self, dice: Dice) -> Iterator[bytearray]:
        """A few boards, the more natural first. The first that is long enough is taken."""
        raise NotImplementedError

    def candidate(self, cells: bytearray) -> Candidate:
        """The puzzle nearest to the brief that this board readily gives."""
        raise NotImplementedError

    def count_solutions(self, puzzle: Puzzle) -> int:
        """Of a candidate with the length that was asked for."""
        raise NotImplementedError

    def trail(self, puzzle: Puzzle, moves: str) -> Sequence[int]:
        """The cells that a solution touches, as row, col, row, col..."""
        raise NotImplementedError
