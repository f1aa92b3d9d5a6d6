"""`self.grid`, for unknown cells."""

import operator
from collections.abc import Container, Iterator, Sequence
from itertools import chain
from typing import Any

from gridbfs._tracer.numbers import INTS, Int, Number, assume, is_within, settled, weighted_sum
from gridbfs._tracer.scalars import as_int
from gridbfs._tracer.shelf import Shelf
from gridbfs._tracer.tables import Column, Table
from gridbfs._tracer.unknown import (
    EQUALITIES,
    Operation,
    Unknown,
    by_pinning,
    extent_of,
    pinned,
    sample_of,
)

_MARGIN = 2  # cells of `outside` around the letters, so that a step or a jump needs no guard
_MOST_LETTERS = 250


class Board(Unknown):
    __slots__ = ("_lines", "_shelf")

    def __init__(self, shelf: Shelf, grid: Any, lines: Sequence[Sequence[Any]]) -> None:
        self._shelf, self.sample, self._lines = shelf, grid, lines

    def pinned(self) -> Any:
        return self.sample

    def __iter__(self) -> Iterator[tuple[int, int]]:
        yield from self.sample

    def __contains__(self, cell: Any) -> bool:
        row, col = cell
        return self._is_near(as_int(row), as_int(col), 0)

    def __getitem__(self, cell: Any) -> Any:
        grid, shelf = self.sample, self._shelf
        row, col = (settled(as_int(part)) for part in cell)
        if {type(row), type(col)} <= INTS and Number in (type(row), type(col)):
            if letters := shelf.table((id(grid), str), 0, self._letters):
                if not self._is_near(row, col, _MARGIN):
                    return grid[-1, -1]
                letter = Letter(letters, row, col)
                return letter if shelf.has_lazy_letters else letter.pinned()
            if not self._is_near(row, col, 0):
                return grid[-1, -1]
            if tiles := shelf.table(id(grid), grid.rows * grid.cols, self._tiles):
                return tiles.at(row * grid.cols + col, lambda tile: tile)
        return grid[pinned(row), pinned(col)]

    def _is_near(self, row: Any, col: Any, margin: int) -> bool:
        """Whether it is on the board, or else so near that the margin surely holds it."""
        for value, count in ((row, self.sample.rows), (col, self.sample.cols)):
            if type(value) not in INTS:
                is_inside = 0 <= value < count
            else:
                low, high = extent_of(value)
                is_inside = -margin <= low <= high < count + margin or is_within(
                    value, 0, count - 1
                )
            if not is_inside:
                return False
        return True

    def _letters(self) -> "Letters | None":
        outside = self.sample[-1, -1]
        if not isinstance(self._lines[0], str) or type(outside) is not str:
            return None
        alphabet = [outside, *sorted(set().union(*self._lines) - {outside})]
        size = 4 * (self.sample.rows + 2 * _MARGIN) * (self.sample.cols + 2 * _MARGIN)
        if len(alphabet) > _MOST_LETTERS or not self._shelf.trace.has_room(size):
            return None
        return Letters(self._shelf, self._lines, alphabet)

    def _tiles(self) -> Table:
        return Table(self._shelf.trace.program, list(chain.from_iterable(self._lines)))


class Letters:
    """A board's letters as their places in an alphabet, whose first is `outside`."""

    def __init__(self, shelf: Shelf, lines: Sequence[Any], alphabet: list[str]) -> None:
        self.alphabet, self.rows, self.cols = alphabet, len(lines), len(lines[0])
        self.stride = self.cols + _MARGIN
        codes = {ord(letter): code for code, letter in enumerate(alphabet) if len(letter) == 1}
        rim = "\0" * _MARGIN * (self.stride + 1)
        text = rim + ("\0" * _MARGIN).join(line.translate(codes) for line in lines) + rim
        self.codes = Column(shelf.trace.program, text.encode("latin-1"), len(alphabet) - 1)


class Letter(Unknown):
    """A tile. Comparing it, as in `tile == "#"`, takes two branches, and not one a letter."""

    __slots__ = ("_cell", "_code", "_letters")

    def __init__(self, letters: Letters, row: Int, col: Int) -> None:
        self._letters, self._cell = letters, (row, col)
        place = weighted_sum(_MARGIN * (letters.stride + 1), (row, letters.stride), (col, 1))
        self._code = letters.codes.at(place)
        self.sample = letters.alphabet[sample_of(self._code)]

    def pinned(self) -> Any:
        if pinned(self._code):
            self._is_on_the_board()
        return self.sample

    def applied(self, operation: Operation, a: Any, b: Any) -> Any:
        if operation in EQUALITIES and type(b) is str:
            return self.is_among((b,)) == (operation is operator.eq)
        return super().applied(operation, a, b)

    def is_among(self, tiles: Container[Any]) -> bool:
        codes = [code for code, letter in enumerate(self._letters.alphabet) if letter in tiles]
        if not codes:
            return False
        if codes[-1] - codes[0] < len(codes):
            is_among = is_within(self._code, codes[0], codes[-1])
        else:
            is_among = bool((sum(1 << code for code in codes) >> self._code) & 1)
        if is_among != (codes[0] == 0):  # so it is not `outside`
            self._is_on_the_board()
        return is_among

    def _is_on_the_board(self) -> None:
        assume(self._cell[0], 0, self._letters.rows - 1)
        assume(self._cell[1], 0, self._letters.cols - 1)


by_pinning(Letter, len, iter, operator.getitem, operator.contains)
