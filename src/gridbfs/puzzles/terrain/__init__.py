"""The cheapest routes on a map with costs and diagonals."""

from collections.abc import Iterable, Iterator
from math import inf
from typing import Any, NoReturn, Self

from gridbfs._backends import choose
from gridbfs._board.model import Cell
from gridbfs._errors import UsageError
from gridbfs._limits import cost_limit, memory_limit
from gridbfs._model.interface import Kind
from gridbfs._model.puzzle import attributes_of, restore_attributes
from gridbfs._model.solution import Solution
from gridbfs.puzzles._cells import cell_on_board, listed_cells
from gridbfs.puzzles._mask import LEGEND
from gridbfs.puzzles._ready import ReadyPuzzle
from gridbfs.puzzles.terrain._land import Land
from gridbfs.puzzles.terrain._options import OPTIONS, diagonal_rule, merged, stored_text
from gridbfs.puzzles.terrain._reading import read_map
from gridbfs.puzzles.terrain._traveller import Traveller
from gridbfs.puzzles.terrain.field import CostField

__all__ = ["CostField", "Terrain"]

_ABOUT = """\
the cheapest route from the top left to the bottom right; see --diagonal
    1 1 9 1  what each cell costs to enter, with # for a blocked one; no size line
    1 # 1 1  or a digit a cell, a drawn maze, a PNG, a PGM or a Moving AI .map"""
_NOISE = 1 + 1e-12  # so that three cells of 0.1 are within a max_cost of 0.3
_ROUNDING = 1 + 1e-5  # more than a route's count and its cost can differ by


class Terrain(ReadyPuzzle):
    """A map on which a move costs the cell that it enters, times √2 on a diagonal.

    `costs` is a 2-D array, lists, text or an image. A cell is blocked if it costs inf, is masked,
    or is nonzero in `blocked`. With `blocked` alone, every open cell costs 1. `diagonal_cost`, from
    1 to 2, replaces √2. Unless `cut_corners`, a diagonal needs both cells beside it open.

    >>> world = Terrain([[1, 9, 1], [1, 1, 1]], diagonal=True)
    >>> route = world.route((0, 0), (0, 2))
    >>> route.path, round(route.cost, 3)
    (((0, 0), (1, 1), (0, 2)), 2.828)
    """

    __slots__ = ("_goal", "_land", "_names_", "_start")

    def __init__(
        self,
        costs: Any = None,
        *,
        blocked: Any = None,
        diagonal: bool | None = None,
        diagonal_cost: float | None = None,
        cut_corners: bool | None = None,
        start: Cell | None = None,
        goal: Cell | None = None,
    ) -> None:
        rows, cols, values, walls, written = read_map(costs, blocked)
        *rule, start, goal = merged(
            written,
            diagonal=diagonal,
            diagonal_cost=diagonal_cost,
            cut_corners=cut_corners,
            start=start,
            goal=goal,
        ).values()
        land = Land(rows, cols, values, walls, *diagonal_rule(*rule))
        self._settle(
            land,
            (0, 0) if start is None else land.open_cell("start", start),
            (rows - 1, cols - 1) if goal is None else land.open_cell("goal", goal),
        )

    def _settle(self, land: Land, start: Cell, goal: Cell) -> None:
        self._land, self._start, self._goal, self._names_ = land, start, goal, land.names
        self._rows, self._cols = land.rows, land.cols

    @property
    def start(self) -> Cell:
        return self._start

    @property
    def goal(self) -> Cell:
        return self._goal

    @property
    def diagonal(self) -> bool:
        return self._land.diagonal is not None

    @property
    def diagonal_cost(self) -> float | None:
        """None where moves are four-way."""
        return self._land.diagonal

    @property
    def cut_corners(self) -> bool:
        return self._land.ground.cuts_corners

    def replace(self, *, start: Cell | None = None, goal: Cell | None = None) -> Self:
        """The same map with other ends. The two share it, and all that is built for it: O(1)."""
        return self._between(
            self._start if start is None else self._land.open_cell("start", start),
            self._goal if goal is None else self._land.open_cell("goal", goal),
        )

    def _between(self, start: Cell, goal: Cell) -> Self:
        twin = object.__new__(type(self))
        if type(self) is not Terrain:
            restore_attributes(twin, attributes_of(self))
        twin._settle(self._land, start, goal)
        return twin

    def route(
        self,
        start: Cell,
        goal: Cell,
        *,
        max_cost: float | None = None,
        backend: str | None = None,
        max_memory: int | None = None,
    ) -> Solution | None:
        """The cheapest route, or None. It is short for `replace(start=, goal=).solve()`."""
        land = self._land
        start, goal = land.open_cell("start", start), land.open_cell("goal", goal)
        twin, cols = self._between(start, goal), self._cols
        if max_cost is not None:
            return twin.solve(None, backend, max_memory, max_cost=max_cost)
        moves = land.map(choose(backend)).route(  # directly, which a short route notices
            start[0] * cols + start[1], goal[0] * cols + goal[1], inf, memory_limit(max_memory)
        )
        return None if moves is None else Solution(twin, moves)

    def field(
        self,
        goals: Iterable[Cell],
        max_cost: float | None = None,
        *,
        backend: str | None = None,
        max_memory: int | None = None,
    ) -> CostField:
        """The cheapest way to the nearest of `goals`, from every cell that is within `max_cost`."""
        cells = [self._land.open_cell("goal", goal) for goal in listed_cells("goals", goals)]
        flat, limit = [row * self._cols + col for row, col in cells], cost_limit(max_cost)
        found = self._land.map(choose(backend)).field(
            flat, limit * _NOISE, memory_limit(max_memory)
        )
        return CostField(self, cells, limit, found)

    def closest(
        self,
        start: Cell,
        target: Cell,
        *,
        backend: str | None = None,
        max_memory: int | None = None,
    ) -> Cell:
        """Of the cells that `start` can reach, the nearest to `target` in a straight line.

        Ties go to the first in row-major order.

        >>> Terrain(["..#."]).closest((0, 0), (0, 3))
        (0, 1)
        """
        top, left = self._land.open_cell("start", start)
        row, col = cell_on_board("target", target, self._rows, self._cols)
        cell = self._land.map(choose(backend)).closest(
            top * self._cols + left, row * self._cols + col, memory_limit(max_memory)
        )
        return divmod(cell, self._cols)

    def analyze(self, backend: str | None = None, max_memory: int | None = None) -> NoReturn:
        """An analysis counts moves, so a puzzle with costs has none."""
        raise UsageError("Terrain has costs, so it has no analysis; field() gives every cost")

    def __str__(self) -> str:
        return stored_text(self._land, self._start, self._goal)

    @classmethod
    def _kind_(cls) -> Kind:
        return Kind(_ABOUT, OPTIONS, _maps_in)

    def _limit_(self, max_moves: int | None, max_cost: float | None) -> float:
        if max_moves is not None:
            raise UsageError("Terrain has costs, so it takes max_cost and not max_moves")
        return cost_limit(max_cost)

    def _model_(self) -> Traveller:
        return Traveller(self, self._land, self._start, self._goal)

    def _search_(self, backend: str, limit: float, memory: int) -> str | None:
        land = self._land
        start, goal = land.flat_end("start", self._start), land.flat_end("goal", self._goal)
        if limit == inf:
            return land.map(backend).route(start, goal, inf, memory)
        units = land.ground.units
        most_count = limit / units.base * units.scale * units.straight * _ROUNDING
        moves = land.map(backend).route(start, goal, most_count, memory)
        return None if moves is None or self._model_().cost(moves) > limit * _NOISE else moves

    def _identity_(self) -> tuple[Any, ...]:
        rows, cols, walls, costs, units, cuts_corners = self._land.ground
        rule = self._land.diagonal, cuts_corners
        return rows, cols, costs or units.base, walls, *rule, self._start, self._goal

    def _restore_(self, identity: tuple[Any, ...]) -> None:
        rows, cols, costs, walls, diagonal, cuts_corners, start, goal = identity
        values = memoryview(costs).cast("d") if isinstance(costs, bytes) else costs
        self._settle(Land(rows, cols, values, walls, diagonal, cuts_corners), start, goal)


def _maps_in(data: bytes) -> Iterator[Any]:
    from gridbfs._board.forms.costs import split_maps

    return split_maps(data, LEGEND)
