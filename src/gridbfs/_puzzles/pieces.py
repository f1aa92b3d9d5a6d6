"""Puzzles whose pieces are letters on the board: coins and marbles."""

from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple, Self

from gridbfs._backends import choose
from gridbfs._backends.counts import Counts
from gridbfs._backends.pieces import Placement
from gridbfs._backends.reader import quick_reader
from gridbfs._board import read_board
from gridbfs._board.model import Board, Cell, find_all
from gridbfs._limits import memory_limit
from gridbfs._puzzles.base import Puzzle


class Analysis(NamedTuple):
    """What `analyze` found. Like pieces are interchangeable."""

    length: int | None
    """The fewest moves, or None if there is no solution."""
    solutions: int
    """How many move strings are that short."""
    states: int
    """The positions that can be reached while play goes on, the start included."""
    dead_states: int
    """Those of them with no way to win."""


class PiecePuzzle(Puzzle):
    __slots__ = ("_cells",)

    _moving: ClassVar[bytes]  # the letters of the pieces

    def __init__(self, board: Any) -> None:
        clean = quick_reader.read_cells(board, self._legend.letters)
        self._rows, self._cols, self._cells = clean or read_board(board, self._legend)[:3]
        self._validate()

    def _validate(self) -> None:
        raise NotImplementedError

    def _is_pair(self) -> bool:
        """Whether `hardest` can place this board's pieces."""
        return True

    def _analyze(self, backend: str, memory: int) -> Counts:
        raise NotImplementedError

    def _hardest(self, backend: str, memory: int) -> Placement | None:
        raise NotImplementedError

    def analyze(self, backend: str | None = None, max_memory: int | None = None) -> Analysis:
        """Count the shortest solutions, and the positions that play can reach."""
        return Analysis(*self._analyze(choose(backend), memory_limit(max_memory)))

    def hardest(self, backend: str | None = None, max_memory: int | None = None) -> Self | None:
        """This layout, with its two pieces placed for the longest optimum.

        Of equally hard placements it is the first in row-major order. None if no placement wins.
        """
        found = self._hardest(choose(backend), memory_limit(max_memory))
        return found and self._placed(found[1:])

    def _placed(self, places: Sequence[int]) -> Self:
        """This layout, with the pieces on other flat cells."""
        cells = bytearray(self._cells)
        letters = []
        for _, (row, col) in self._pieces():
            letters.append(cells[row * self._cols + col])
            cells[row * self._cols + col] = ord(self._legend.floor)
        for letter, cell in zip(letters, places, strict=True):
            cells[cell] = letter
        return type(self)(Board(self._rows, self._cols, bytes(cells)))

    def _board(self) -> Board:
        return Board(self._rows, self._cols, self._cells)

    def _pieces(self) -> list[tuple[str, Cell]]:
        return [
            (self._legend.roles[chr(letter)], divmod(cell, self._cols))
            for letter in self._moving
            for cell in find_all(self._cells, letter)
        ]

    def _letter(self, row: int, col: int) -> str:
        return chr(self._cells[row * self._cols + col])
