"""Wall break (Baekjoon 2206 and 14442, LeetCode 1293)."""

from collections.abc import Iterable
from functools import partial
from operator import index
from typing import TYPE_CHECKING, Any, Self
from warnings import warn

from gridbfs._backends import choose
from gridbfs._backends.reader import quick_reader
from gridbfs._backends.walls import WALLS
from gridbfs._board import read_board
from gridbfs._board.arrays import pack_numbers
from gridbfs._board.bits import is_wall, pack
from gridbfs._board.model import Cell, Legend
from gridbfs._errors import BoardError
from gridbfs._limits import memory_limit, whole_number
from gridbfs._model.interface import Kind, OptionType
from gridbfs.puzzles._ready import ReadyPuzzle, boards_in
from gridbfs.puzzles._walker import Walker, flat_end

if TYPE_CHECKING:
    from gridbfs._model.recipe import Recipe

__all__ = ["WallBreak"]

_LEGEND = Legend(
    {"0": "floor", "1": "wall"},
    {".": "0", "#": "1"},
    numeric=True,
    styles=("01", ".#"),
    ends={"start": "S", "goal": "GE"},
    count=("breaks", "k"),
    space=".",
    in_titles="E",
)
_OPTIONS: dict[str, OptionType] = {"breaks": "int", "start": "tuple", "goal": "tuple"}
_ABOUT = """\
walk from the top left to the bottom right, breaking up to K walls
    2 4 1    rows, columns and K (optional; K is 1 by default)
    0100     0 or . floor   1 or # wall   S start   G or E goal
    0110     or spaces for floor, a grid of numbers, a PNG, a PGM or a Moving AI .map"""
_WHERE_HINT = "for the result of numpy.where(mask), pass numpy.argwhere(mask)"


class WallBreak(ReadyPuzzle):
    """Walk from the start to the goal. Entering a wall spends one of `breaks`.

    `board` is text, rows, or any 2-D array, where nonzero is a wall. What the keywords leave open
    comes from the text, and else is one break, the top-left corner and the bottom-right corner.

    >>> solution = WallBreak([[0, 1, 0], [1, 1, 0]]).solve()
    >>> solution.moves, solution.broken
    ('RRD', ((0, 1),))
    """

    __slots__ = ("_bits", "_breaks", "_goal", "_start")

    def __init__(
        self,
        board: Any,
        breaks: int | None = None,
        start: Cell | None = None,
        goal: Cell | None = None,
    ) -> None:
        written_breaks = None
        if clean := quick_reader.read_walls(board):
            self._rows, self._cols, self._bits, written_breaks = clean
        elif packed := pack_numbers(board):
            self._rows, self._cols, self._bits = packed
        else:
            read = read_board(board, _LEGEND)
            self._rows, self._cols, self._bits = read.rows, read.cols, pack(read.cells)
            written_breaks = read.allowance
            start = read.start if start is None else start
            goal = read.goal if goal is None else goal
        self._breaks = 1 if written_breaks is None else written_breaks
        self._start, self._goal = (0, 0), (self._rows - 1, self._cols - 1)
        self._change(breaks, start, goal)

    @property
    def breaks(self) -> int:
        return self._breaks

    @property
    def start(self) -> Cell:
        return self._start

    @property
    def goal(self) -> Cell:
        return self._goal

    def replace(
        self, *, breaks: int | None = None, start: Cell | None = None, goal: Cell | None = None
    ) -> Self:
        """The same map with other breaks, start or goal. The two share their grid: O(1)."""
        twin = self._twin_()
        twin._change(breaks, start, goal)
        return twin

    def distances(
        self,
        sources: Iterable[Cell] | None = None,
        backend: str | None = None,
        max_memory: int | None = None,
    ) -> memoryview:
        """The fewest moves to every cell, from the start or from the nearest of `sources`.

        The result is an int32 buffer of the board's shape, with -1 where the breaks do not reach.
        Index it as `field[row, col]`, or wrap it without a copy by `numpy.asarray(field)`.

        >>> WallBreak(["010", "011"], breaks=0).distances().tolist()
        [[0, -1, -1], [1, -1, -1]]
        """
        if sources is None:
            cells = [flat_end("start", self._start, self._bits, self._cols)]
        else:
            checked = (self._floor_cell("source", source) for source in _listed_cells(sources))
            cells = [row * self._cols + col for row, col in checked]
        field = WALLS[choose(backend)].distances(
            self._bits, self._rows, self._cols, self._useful(), cells, memory_limit(max_memory)
        )
        return memoryview(field).cast("i", (self._rows, self._cols))

    def _change(self, breaks: Any, start: Any, goal: Any) -> None:
        if breaks is not None:
            self._breaks = whole_number("breaks", breaks, error=BoardError)
        if start is not None:
            self._start = self._floor_cell("start", start)
        if goal is not None:
            self._goal = self._floor_cell("goal", goal)

    def _floor_cell(self, name: str, given: Any) -> Cell:
        try:
            row, col = map(index, given)
        except (TypeError, ValueError):
            raise BoardError(f"a {name} is (row, col) in whole numbers, not {given!r}") from None
        if not (0 <= row < self._rows and 0 <= col < self._cols):
            size = f"{self._rows} rows of {self._cols} cells, counted from 0"
            raise BoardError(f"the {name} ({row}, {col}) is off the board, which has {size}")
        if is_wall(self._bits, row * self._cols + col):
            raise BoardError(
                f"the {name} ({row}, {col}) is on a wall; nonzero is a wall, and rows come first"
            )
        return row, col

    def _useful(self) -> int:
        """With this many breaks every straight route is open, so more change nothing."""
        return min(self._breaks, self._rows + self._cols)

    @classmethod
    def _kind_(cls) -> Kind:
        return Kind(_ABOUT, _OPTIONS, partial(boards_in, _LEGEND), legend=_LEGEND)

    @classmethod
    def _recipe_(cls) -> "type[Recipe]":
        from gridbfs.puzzles._recipes.walls import WallRecipe

        return WallRecipe

    def _model_(self) -> Walker:
        return Walker(self, self._bits, self._breaks, self._start, self._goal)

    def _search_(self, backend: str, limit: int, memory: int) -> str | None:
        bits, cols = self._bits, self._cols
        start = flat_end("start", self._start, bits, cols)
        goal = flat_end("goal", self._goal, bits, cols)
        return WALLS[backend].solve(
            bits, self._rows, cols, self._useful(), start, goal, limit, memory
        )

    def _identity_(self) -> tuple[Any, ...]:
        return self._rows, self._cols, self._bits, self._breaks, self._start, self._goal

    def _restore_(self, identity: tuple[Any, ...]) -> None:
        self._rows, self._cols, self._bits, self._breaks, self._start, self._goal = identity


def _listed_cells(sources: Any) -> list[Any]:
    """`sources` as a list, with a word on the two usual slips."""
    if not isinstance(sources, Iterable):
        raise BoardError(f"sources must be a list of (row, col), not {sources!r}")
    cells = list(sources)
    if len(cells) == 2 and not any(isinstance(each, Iterable) for each in cells):
        one = f"({cells[0]}, {cells[1]})"
        raise BoardError(f"sources is one cell, not a list of cells; pass [{one}]")
    if type(sources) is tuple and [getattr(each, "ndim", 0) for each in cells] == [1, 1]:
        if len(cells[0]) != 2:
            raise BoardError(f"sources is two arrays, not a list of (row, col); {_WHERE_HINT}")
        warn(
            f"sources is a tuple of two arrays, each taken for one (row, col); {_WHERE_HINT},"
            " and for two cells, a list",
            stacklevel=3,
        )
    return cells
