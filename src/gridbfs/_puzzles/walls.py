"""Wall break (Baekjoon 2206 and 14442, LeetCode 1293)."""

from collections.abc import Iterable
from operator import index
from typing import Any, Self

from gridbfs._backends import AT_START, choose
from gridbfs._backends.reader import quick_reader
from gridbfs._backends.walls import WALLS
from gridbfs._board import read_board
from gridbfs._board.arrays import pack_numbers
from gridbfs._board.bits import is_wall, pack, unpack
from gridbfs._board.model import STEPS, Board, Cell, Legend
from gridbfs._errors import BoardError, UsageError
from gridbfs._limits import memory_limit, whole_number
from gridbfs._puzzles.base import Puzzle
from gridbfs._puzzles.play import Turn


class WallBreak(Puzzle):
    """Walk from the start to the goal. Entering a wall spends one of `breaks`.

    `board` is text, rows, or any 2-D array, where nonzero is a wall. What the keywords leave open
    comes from the text, and else is one break, the top-left corner and the bottom-right corner.

    >>> solution = WallBreak([[0, 1, 0], [1, 1, 0]]).solve()
    >>> solution.moves, solution.broken
    ('RRD', ((0, 1),))
    """

    __slots__ = ("_bits", "_breaks", "_goal", "_start")

    _legend = Legend(
        {"0": "floor", "1": "wall"}, {".": "0", "#": "1", "S": "S", "G": "G"}, numeric=True
    )
    _options = ("breaks", "start", "goal")
    _is_route = True
    _rules = """\
walk from the top left to the bottom right, breaking up to K walls
    2 4 1    rows, columns and K (optional; K is 1 by default)
    0100     0 or . floor   1 or # wall   S start   G goal
    0110     Moving AI .map files work too"""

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
            read = read_board(board, self._legend)
            self._rows, self._cols, self._bits = read.rows, read.cols, pack(read.cells)
            written_breaks = read.breaks
            start = read.start if start is None else start
            goal = read.goal if goal is None else goal
        self._breaks = 1 if written_breaks is None else written_breaks
        self._start, self._goal = self._corners()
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
        other = object.__new__(type(self))
        other.__setstate__(self.__getstate__())
        other._change(breaks, start, goal)
        return other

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
            cells = [self._flat_end("start", self._start)]
        elif isinstance(sources, Iterable):
            checked = (self._floor_cell("source", source) for source in sources)
            cells = [row * self._cols + col for row, col in checked]
        else:
            raise BoardError(f"sources must be a list of (row, col), not {sources!r}")
        field = WALLS[choose(backend)].distances(
            self._bits, self._rows, self._cols, self._useful(), cells, memory_limit(max_memory)
        )
        return memoryview(field).cast("i", (self._rows, self._cols))

    def _corners(self) -> tuple[Cell, Cell]:
        return (0, 0), (self._rows - 1, self._cols - 1)

    def _change(self, breaks: Any, start: Any, goal: Any) -> None:
        if breaks is not None:
            try:
                self._breaks = whole_number("breaks", breaks)
            except UsageError as error:
                raise BoardError(str(error)) from None
        if start is not None:
            self._start = self._floor_cell("start", start)
        if goal is not None:
            self._goal = self._floor_cell("goal", goal)

    def _floor_cell(self, name: str, given: Any) -> Cell:
        try:
            row, col = map(index, given)
        except (TypeError, ValueError):
            raise BoardError(f"a {name} is (row, col) in whole numbers, not {given!r}") from None
        if not self._has(row, col):
            size = f"{self._rows} rows of {self._cols} cells, counted from 0"
            raise BoardError(f"the {name} ({row}, {col}) is off the board, which has {size}")
        if self._is_wall((row, col)):
            raise BoardError(f"the {name} ({row}, {col}) is on a wall")
        return row, col

    def _flat_end(self, name: str, end: Cell) -> int:
        """Only a default corner can still be a wall here."""
        cell = end[0] * self._cols + end[1]
        if is_wall(self._bits, cell):
            raise BoardError(
                f"the default {name}, the corner {end}, is a wall; give a start and a goal"
                " (start= and goal=; for gridbfs solve, --start ROW,COL and --goal ROW,COL)"
            )
        return cell

    def _is_wall(self, cell: Cell) -> bool:
        return is_wall(self._bits, cell[0] * self._cols + cell[1])

    def _useful(self) -> int:
        """With this many breaks every straight route is open, so more change nothing."""
        return min(self._breaks, self._rows + self._cols)

    def _search(self, backend: str, limit: int, memory: int) -> str | None:
        start, goal = self._flat_end("start", self._start), self._flat_end("goal", self._goal)
        return WALLS[backend].solve(
            self._bits, self._rows, self._cols, self._useful(), start, goal, limit, memory
        )

    def _pieces(self) -> list[tuple[str, Cell]]:
        return [("walker", self._start)]

    def _marks(self) -> list[tuple[str, Cell]]:
        return [("start", self._start), ("goal", self._goal)]

    def _first_turn(self) -> Turn:
        arrived = self._flat_end("start", self._start) == self._flat_end("goal", self._goal)
        return Turn((self._start,), "solved" if arrived else "open")

    def _step(self, turn: Turn, move: str) -> Turn:
        (cell,) = turn.position
        assert cell is not None
        down, right = STEPS[move]
        ahead = cell[0] + down, cell[1] + right
        if not self._has(*ahead):
            return turn._replace(outcome="lost", reason="the move leaves the board")
        spent = turn.spent + self._is_wall(ahead)
        if spent > self._breaks:
            return turn._replace(outcome="lost", reason=f"no break is left for the wall at {ahead}")
        return Turn((ahead,), "solved" if ahead == self._goal else "open", spent=spent)

    def _trace(self, moves: str) -> memoryview:
        return memoryview(WALLS[AT_START].trace(moves, *self._start)).cast("i", (len(moves) + 1, 2))

    def _walls_on(self, moves: str) -> tuple[Cell, ...]:
        start = self._flat_end("start", self._start)
        walls = WALLS[AT_START].entered(self._bits, self._cols, moves, start)
        return tuple(divmod(cell, self._cols) for cell in walls)

    def _board(self) -> Board:
        first, last = self._corners()
        return Board(
            self._rows,
            self._cols,
            unpack(self._bits, self._rows * self._cols),
            None if self._breaks == 1 else self._breaks,
            None if self._start == first else self._start,
            None if self._goal == last else self._goal,
        )

    def __getstate__(self) -> tuple[Any, ...]:
        return self._rows, self._cols, self._bits, self._breaks, self._start, self._goal

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._rows, self._cols, self._bits, self._breaks, self._start, self._goal = state
