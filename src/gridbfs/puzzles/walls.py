"""Wall break (Baekjoon 2206 and 14442, LeetCode 1293)."""

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, Any, Self

from gridbfs._backends import choose
from gridbfs._backends.reader import quick_reader
from gridbfs._backends.walls import WALLS
from gridbfs._board.bits import is_wall
from gridbfs._board.model import Cell
from gridbfs._errors import BoardError
from gridbfs._limits import memory_limit, moves_limit, whole_number
from gridbfs._model.interface import Kind, OptionType
from gridbfs._model.solution import Solution
from gridbfs.puzzles._cells import cell_on_board, listed_cells
from gridbfs.puzzles._mask import LEGEND, read_mask
from gridbfs.puzzles._ready import ReadyPuzzle, boards_in
from gridbfs.puzzles._walker import Walker, flat_end

if TYPE_CHECKING:
    from gridbfs._model.recipe import Recipe

__all__ = ["WallBreak"]

_OPTIONS: dict[str, OptionType] = {"breaks": "int", "start": "tuple", "goal": "tuple"}
_ABOUT = """\
walk from the top left to the bottom right, breaking up to K walls
    2 4 1    rows, columns and K (optional; K is 1 by default)
    0100     0 or . floor   1 or # wall   S start   G or E goal
    0110     or spaces for floor, a grid of numbers, a PNG, a PGM or a Moving AI .map"""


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
        if clean := quick_reader.read_walls(board):
            self._rows, self._cols, self._bits, written_breaks = clean
        else:
            mask = read_mask(board)
            self._rows, self._cols, self._bits, written_breaks = mask[:4]
            start = mask.start if start is None else start
            goal = mask.goal if goal is None else goal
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

    def solve(
        self,
        max_moves: int | None = None,
        backend: str | None = None,
        max_memory: int | None = None,
        *,
        max_cost: float | None = None,
        fewest_breaks: bool = False,
    ) -> Solution | None:
        """As `Puzzle.solve`. With `fewest_breaks`, of the shortest routes it takes the first of
        those that break the fewest walls.

        >>> puzzle = WallBreak(["00", "10"])
        >>> puzzle.solve().moves, puzzle.solve(fewest_breaks=True).moves
        ('DR', 'RD')
        """
        limit = self._limit_(max_moves, max_cost)
        backend, memory = choose(backend), memory_limit(max_memory)
        moves = self._search_(backend, limit, memory)
        if fewest_breaks and moves is not None:
            moves = self._with_fewest_breaks(moves, backend, memory)
        return None if moves is None else Solution(self, moves)

    def _with_fewest_breaks(self, moves: str, backend: str, memory: int) -> str:
        """Bisect on the breaks. The first route within an allowance is the first of its kind."""
        too_few = -1
        while (spent := len(self._model_().broken(moves))) - too_few > 1:
            breaks = (too_few + spent) // 2
            found = self.replace(breaks=breaks)._search_(backend, len(moves), memory)
            too_few, moves = (breaks, moves) if found is None else (too_few, found)
        return moves

    def route(
        self,
        start: Cell,
        goal: Cell,
        *,
        max_moves: int | None = None,
        fewest_breaks: bool = False,
        backend: str | None = None,
        max_memory: int | None = None,
    ) -> Solution | None:
        """The shortest route, or None. It is short for `replace(start=, goal=).solve()`."""
        twin = self._twin_()
        twin._start, twin._goal = self._floor_cell("start", start), self._floor_cell("goal", goal)
        return WallBreak.solve(twin, max_moves, backend, max_memory, fewest_breaks=fewest_breaks)

    def distances(
        self,
        sources: Iterable[Cell] | None = None,
        backend: str | None = None,
        max_memory: int | None = None,
        *,
        max_moves: int | None = None,
    ) -> memoryview:
        """The fewest moves to every cell, from the start or from the nearest of `sources`.

        The result is an int32 buffer of the board's shape, with -1 where the breaks or `max_moves`
        do not reach. Index it as `field[row, col]`, or wrap it by `numpy.asarray(field)`.

        It does not say where the breaks are spent, so walking down it may spend too many.

        >>> WallBreak(["010", "011"], breaks=0).distances().tolist()
        [[0, -1, -1], [1, -1, -1]]
        """
        if sources is None:
            cells = [flat_end("start", self._start, self._bits, self._cols)]
        else:
            listed = listed_cells("sources", sources)
            checked = (self._floor_cell("source", source) for source in listed)
            cells = [row * self._cols + col for row, col in checked]
        limits = moves_limit(max_moves), memory_limit(max_memory)
        field = WALLS[choose(backend)].distances(
            self._bits, self._rows, self._cols, self._useful(), cells, *limits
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
        row, col = cell_on_board(name, given, self._rows, self._cols)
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
        return Kind(_ABOUT, _OPTIONS, partial(boards_in, LEGEND), legend=LEGEND)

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
