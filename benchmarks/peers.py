"""The other solvers. Each takes an array and gives a path of (row, col), or None.

A graph or a cost array is built inside the call, since a user with a mask must build it too.
"""

import ctypes
import subprocess
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import dijkstra3d
import numba
import numpy as np
import pyastar2d
import tcod.path
from scipy.sparse import csgraph, csr_array
from shapes import Mask, Route

import gridbfs

Solver = Callable[[Route], Any]


@cache
def textbook(name: str = "textbook") -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as folder:
        source, library = Path(__file__).with_name(f"{name}.cpp"), f"{folder}/{name}.so"
        flags = ["-std=c++17", "-O2", "-shared", "-fPIC"]
        subprocess.run(["g++", *flags, source, "-o", library], check=True)
        return ctypes.CDLL(library)


def textbook_walls(route: Route) -> Callable[[], int | None]:
    """A call that gives the moves' count. It gets ready-split cells, and finds no path."""
    rows, cols = route.mask.shape
    cells = (route.mask + np.uint8(ord("0"))).tobytes()
    ends = [row * cols + col for row, col in (route.start, route.goal)]
    walls = textbook().walls
    return lambda: None if (n := walls(cells, rows, cols, route.breaks, *ends)) < 0 else n - 1


def with_gridbfs(route: Route, backend: str | None = None) -> Any:
    found = gridbfs.WallBreak(*route).solve(backend=backend)
    return found and np.asarray(found.path_array)


@numba.njit
def _numba_bfs(cost: Any, stride: int, breaks: int, start: int, goal: int) -> Any:
    """The usual flat BFS over (breaks spent, cell), on a grid with a rim."""
    size = cost.size
    steps = (stride, -1, 1, -stride)
    came = np.zeros((breaks + 1) * size, np.uint8)
    cells = np.empty((breaks + 1) * size, np.int32)
    spents = np.empty((breaks + 1) * size, np.uint8)
    came[start], cells[0], spents[0] = 5, start, 0
    head, tail = 0, 1
    while head < tail and cells[head] != goal:
        cell, spent = cells[head], spents[head]
        head += 1
        for move in range(4):
            near = cell + steps[move]
            after = spent + cost[near]
            if after <= breaks and came[after * size + near] == 0:
                came[after * size + near] = move + 1
                cells[tail], spents[tail] = near, after
                tail += 1
    if head == tail:
        return cells[:0]
    cell, layer, length = np.int64(goal), np.int64(spents[head]), 0
    while True:
        cells[length] = cell
        length += 1
        move = came[layer * size + cell]
        if move == 5:
            return cells[:length][::-1]
        layer -= cost[cell]
        cell -= steps[move - 1]


def with_numba(route: Route) -> Any:
    cost = np.pad(route.mask.view(np.uint8), 1, constant_values=255)
    stride = cost.shape[1]
    start, goal = ((row + 1) * stride + col + 1 for row, col in (route.start, route.goal))
    path = _numba_bfs(cost.ravel(), stride, route.breaks, start, goal)
    return np.column_stack(np.divmod(path - stride - 1, stride)) if len(path) else None


def _layered_graph(mask: Mask, breaks: int) -> csr_array:
    """A copy of the grid for each number of breaks spent, and one last node."""
    ids = np.arange(mask.size, dtype=np.int32).reshape(mask.shape)
    ones, others = (np.append(ids[:-1], ids[:, :-1]), np.append(ids[1:], ids[:, 1:]))
    tails, heads = np.append(ones, others), np.append(others, ones)
    layers = np.arange(breaks + 1, dtype=np.int32)[:, None] * mask.size
    nodes = (breaks + 1) * mask.size
    tails, heads = tails + layers, heads + mask.ravel()[heads] * np.int32(mask.size) + layers
    kept = heads < nodes
    return csr_array((np.ones(kept.sum()), (tails[kept], heads[kept])), shape=(nodes, nodes))


def with_scipy(route: Route) -> Any:
    size, cols = route.mask.size, route.mask.shape[1]
    start, goal = (row * cols + col for row, col in (route.start, route.goal))
    order, parents = csgraph.breadth_first_order(_layered_graph(route.mask, route.breaks), start)
    path = order[order % size == goal][:1].tolist()
    while path and path[-1] != start:
        path.append(parents[path[-1]])
    return np.column_stack(np.divmod(np.array(path[::-1]) % size, cols)) if path else None


def weights(mask: Mask) -> Any:
    return np.where(mask, np.float32("inf"), np.float32(1))


def with_pyastar2d(route: Route) -> Any:
    return pyastar2d.astar_path(weights(route.mask), route.start, route.goal)


def with_dijkstra3d(route: Route) -> Any:
    path = dijkstra3d.binary_dijkstra(~route.mask, route.start, route.goal, connectivity=4)
    return path if len(path) else None


def with_tcod(route: Route) -> Any:
    graph = tcod.path.SimpleGraph(cost=(~route.mask).view(np.int8), cardinal=1, diagonal=0)
    finder = tcod.path.Pathfinder(graph)
    finder.add_root(route.start)
    path = finder.path_to(route.goal)
    return path if tuple(path[0]) == route.start else None


BREAKERS: dict[str, Solver] = {"Numba": with_numba, "SciPy": with_scipy}
WALKERS: dict[str, Solver] = {
    "pyastar2d": with_pyastar2d,
    "dijkstra3d": with_dijkstra3d,
    "tcod": with_tcod,
}


# Distance fields from the top-left corner, with no breaks. Each marks "unreachable" its own way.


def _tcod_field(mask: Mask) -> Any:
    field = tcod.path.maxarray(mask.shape, dtype=np.int32)
    field[0, 0] = 0
    return tcod.path.dijkstra2d(field, (~mask).view(np.int8), 1, None, out=field)


def _scipy_field(mask: Mask) -> Any:
    return csgraph.dijkstra(_layered_graph(mask, 0), indices=0).reshape(mask.shape)


FIELDS: dict[str, Callable[[Mask], Any]] = {
    "gridbfs": lambda mask: np.asarray(gridbfs.WallBreak(mask, breaks=0).distances()),
    "SciPy": _scipy_field,
    "dijkstra3d": lambda mask: dijkstra3d.distance_field(weights(mask), (0, 0), connectivity=4),
    "tcod": _tcod_field,
}
