"""Questions about a puzzle's whole graph of states, answered by one search back from the wins."""

from collections.abc import Hashable, Iterable, Iterator
from typing import Any

from gridbfs._backends.counts import Counts
from gridbfs._backends.pieces import Placement
from gridbfs._backends.python.budget import Budget
from gridbfs._backends.python.grid import RimmedGrid
from gridbfs._backends.python.search import LOST, WON, Successors
from gridbfs._limits import check_cancelled

GRAPH_BYTES = 500  # a state, its list of predecessors, and its place in a level

Graph = dict[Any, list[Any]]  # for each state, who moves to it: once for each move


def analyze(start: Hashable, successors: Successors, budget: Budget, whole: bool = True) -> Counts:
    graph = _explore([start], successors, budget, whole)
    length, solutions, alive = None, 0, 0
    for distance, level in enumerate(_levels(graph), 1):
        alive += len(level)
        if start in level:
            length, solutions = distance, level[start]
    states = sum(state not in (WON, LOST) for state in graph)
    return length, solutions, states, states - alive


def hardest(
    placements: Iterable[int], successors: Successors, grid: RimmedGrid, budget: Budget
) -> Placement | None:
    """The first of the states farthest from a win. A state is `first * size + second`."""
    found = None
    for distance, level in enumerate(_levels(_explore(placements, successors, budget)), 1):
        first, second = divmod(min(level), len(grid.cells))
        found = distance, grid.bare(first), grid.bare(second)
    return found


def _explore(
    starts: Iterable[Hashable], successors: Successors, budget: Budget, whole: bool = True
) -> Graph:
    """Unless `whole`, stop after the first level with a win: it ends every shortest solution."""
    graph: Graph = {WON: [], LOST: []}
    next_check = 0
    for start in starts:
        level = [] if start in graph else [start]
        graph.setdefault(start, [])
        while level and (whole or not graph[WON]):
            following = []
            for state in level:
                for after in successors(state):
                    if after not in graph:
                        graph[after] = []
                        following.append(after)
                    graph[after].append(state)
                if len(graph) > next_check:
                    next_check = budget.check(len(graph))
            level = following
    return graph


def _levels(graph: Graph) -> Iterator[dict[Any, int]]:
    """The states one move from a win, then two, and so on, with their numbers of shortest wins."""
    level: dict[Any, int] = {WON: 1}
    done: set[Hashable] = set()
    while True:
        farther: dict[Any, int] = {}
        for state, ways in level.items():
            check_cancelled()
            for earlier in graph[state]:
                if earlier not in done:
                    farther[earlier] = farther.get(earlier, 0) + ways
        if not farther:
            return
        done.update(farther)
        yield (level := farther)
