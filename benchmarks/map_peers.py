"""Pathfinding libraries on a map with costs, each behind the same two calls.

A *router* prepares a map, and returns a function from two cells to a path of (row, col), or None.
A *flooder* prepares a map, and returns a function from a cell to an array of costs. Either returns
None for a map or a rule that its library does not have. Each library's quickest exact option is
used, or its only one.
"""

from collections.abc import Callable
from math import inf, sqrt
from typing import Any, NamedTuple

import dijkstra3d
import nano_astar
import numpy as np
import pyastar2d
import tcod.path
from numpy.typing import NDArray
from scipy.sparse import csgraph, csr_array
from shapes import Cell
from w9_pathfinding import envs, pf

from gridbfs import Terrain

Router = Callable[[Cell, Cell], Any]
Flooder = Callable[[Cell], Any]
ROOT = sqrt(2)


class Rule(NamedTuple):
    diagonal: float | None
    cuts_corners: bool = False


class Map(NamedTuple):
    costs: NDArray[np.float64]  # whole numbers, and inf for a wall
    rule: Rule
    is_even: bool

    def with_walls_as(self, wall: float, dtype: Any) -> Any:
        return np.where(self.costs == inf, wall, self.costs).astype(dtype)

    def cost_of(self, path: Any) -> float:
        if path is None:
            return inf
        path = np.asarray(path, np.int64)
        is_diagonal = np.abs(np.diff(path, axis=0)).sum(axis=1) == 2
        factors = np.where(is_diagonal, self.rule.diagonal or inf, 1)
        return float(self.costs[tuple(path[1:].T)] @ factors)


def terrain_of(area: Map) -> Terrain:
    diagonal, cuts = area.rule
    return Terrain(area.costs, diagonal=bool(diagonal), diagonal_cost=diagonal, cut_corners=cuts)


def _gridbfs(area: Map) -> Router:
    world = terrain_of(area)
    return lambda start, goal: (found := world.route(start, goal)) and found.path_array


def _nano_astar(area: Map) -> Router | None:
    if not area.is_even or area.rule not in (Rule(None), Rule(ROOT)):
        return None
    grid, diagonal = (area.costs == inf).view(np.uint8), bool(area.rule.diagonal)
    options = {"heuristic": "octile" if diagonal else "manhattan", "diagonal": diagonal}
    return lambda start, goal: (
        (found := nano_astar.astar(grid, start, goal, **options)) and found[0]
    )


def _w9_grid(area: Map) -> envs.Grid:
    """It takes x before y, so it gets the transpose."""
    ways, (diagonal, cuts) = envs.DiagonalMovement, area.rule
    movement = ways.always if cuts else ways.only_when_no_obstacle if diagonal else ways.never
    return envs.Grid(
        area.with_walls_as(-1, float).T.tolist(),
        diagonal_movement=movement,
        diagonal_movement_cost_multiplier=diagonal or 1,
    )


def _w9(area: Map) -> Router:
    finder = pf.AStar(_w9_grid(area))
    return lambda start, goal: finder.find_path(start, goal) or None


def _pyastar2d(area: Map) -> Router | None:
    if area.rule not in (Rule(None), Rule(1, True)):
        return None
    weights, diagonal = area.costs.astype(np.float32), bool(area.rule.diagonal)
    return lambda start, goal: pyastar2d.astar_path(weights, start, goal, diagonal)


def _tcod(area: Map) -> Router | None:
    if area.rule == Rule(ROOT):
        return None
    finder = tcod.path.AStar(area.with_walls_as(0, np.int32), diagonal=area.rule.diagonal or 0)
    return lambda start, goal: [start, *path] if (path := finder.get_path(*start, *goal)) else None


def _dijkstra3d(area: Map) -> Router | None:
    if area.rule == Rule(ROOT):
        return None
    options: dict[str, Any] = {"connectivity": 8 if area.rule.diagonal else 4}
    options |= {"anisotropy": (1, 1, 1)} if area.rule.diagonal == ROOT else {"compass": True}
    weights = np.asfortranarray(area.costs, np.float32)

    def route(start: Cell, goal: Cell) -> Any:
        path = dijkstra3d.dijkstra(weights, start, goal, **options)
        return path if len(path) else None

    return route


def _graph(area: Map) -> csr_array:
    rows, cols = area.costs.shape
    rim, ids = np.pad(area.costs, 1, constant_values=inf), np.arange(rows * cols, dtype=np.int32)

    def ahead(down: int, right: int) -> Any:
        return rim[1 + down : 1 + down + rows, 1 + right : 1 + right + cols].ravel()

    edges, steps = [], [(1, 0), (0, -1), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, -1), (-1, 1)]
    for down, right in steps[: 8 if area.rule.diagonal else 4]:
        weights = ahead(down, right) * (area.rule.diagonal if down and right else 1)
        beside = 0 if area.rule.cuts_corners else ahead(down, 0) + ahead(0, right)
        tails = ids[weights + ahead(0, 0) + beside < inf]
        edges.append((weights[tails], tails, tails + down * cols + right))
    weights, tails, heads = map(np.concatenate, zip(*edges, strict=True))
    return csr_array((weights, (tails, heads)), shape=(ids.size, ids.size))


def _scipy(area: Map) -> Router:
    graph, cols = _graph(area), area.costs.shape[1]

    def route(start: Cell, goal: Cell) -> Any:
        first, path = start[0] * cols + start[1], [goal[0] * cols + goal[1]]
        _, parents = csgraph.dijkstra(graph, indices=first, return_predecessors=True)
        while path[-1] != first and path[-1] >= 0:
            path.append(parents[path[-1]])
        return None if path[-1] < 0 else np.column_stack(np.divmod(path[::-1], cols))

    return route


ROUTERS: dict[str, Callable[[Map], Router | None]] = {
    "gridbfs": _gridbfs,
    "nano-astar": _nano_astar,
    "w9": _w9,
    "pyastar2d": _pyastar2d,
    "tcod": _tcod,
    "dijkstra3d": _dijkstra3d,
    "SciPy": _scipy,
}


# gridbfs gives the costs to a cell, and the others give the costs from it. The work is the same.


def _gridbfs_field(area: Map) -> Flooder:
    world = terrain_of(area)
    return lambda cell: np.asarray(world.field([cell]).costs)


def _tcod_field(area: Map) -> Flooder | None:
    """It counts in integers, so 99 / 70 stands for the root of two."""
    if area.rule == Rule(ROOT):
        return None
    costs, diagonal = area.with_walls_as(0, np.int32), round(70 * (area.rule.diagonal or 0))

    def flood(cell: Cell) -> Any:
        field = tcod.path.maxarray(costs.shape, dtype=np.int32)
        field[cell] = 0
        return tcod.path.dijkstra2d(field, costs, 70, diagonal or None, out=field) / 70

    return flood


def _dijkstra3d_field(area: Map) -> Flooder | None:
    if area.is_even and area.rule == Rule(ROOT, True):
        floor = np.asfortranarray(area.costs < inf)
        return lambda cell: dijkstra3d.euclidean_distance_field(floor, cell)
    if area.rule.diagonal == ROOT:
        return None
    weights, ways = np.asfortranarray(area.costs, np.float32), 8 if area.rule.diagonal else 4
    return lambda cell: dijkstra3d.distance_field(weights, cell, connectivity=ways)


def _scipy_field(area: Map) -> Flooder:
    graph, shape = _graph(area), area.costs.shape
    return lambda cell: csgraph.dijkstra(graph, indices=cell[0] * shape[1] + cell[1]).reshape(shape)


FLOODERS: dict[str, Callable[[Map], Flooder | None]] = {
    "gridbfs": _gridbfs_field,
    "tcod": _tcod_field,
    "dijkstra3d": _dijkstra3d_field,
    "SciPy": _scipy_field,
}
