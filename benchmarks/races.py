"""gridbfs against other solvers. Each function returns one table."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
import peers
import shapes
import workloads
from shapes import Route, anywhere, corners, noise, rooms, square
from timing import ms, race, table, times

from gridbfs import MarbleEscape, TwoCoins, WallBreak

SQUARES = {
    "open": (0, 1, 10),
    "rand20": (0, 1, 10),
    "rand30": (0, 1, 10),
    "rand38": (1,),
    "rand40": (10,),
    "maze": (0, 1, 10),
    "serpentine": (0, 1, 10),
    "sealed": (0, 1),
    "split": (0, 1),
}
wall_times: dict[str, dict[str, float]] = {}  # kept for the chart


def _length(answer: Any) -> int | None:
    return answer if answer is None or isinstance(answer, int) else len(answer) - 1


def walls() -> str:
    names = ["native", "fallback", "C++", *peers.BREAKERS, *peers.WALKERS]

    def rows() -> Iterator[list[str]]:
        peers.with_numba(corners(noise(9, 9, 0), 0))  # compile it
        for shape, budgets in SQUARES.items():
            for breaks in budgets:
                route = corners(square(shape, 1000, breaks), breaks)
                solvers = peers.BREAKERS | ({} if breaks else peers.WALKERS)
                jobs = {
                    "native": partial(peers.with_gridbfs, route),
                    "fallback": partial(peers.with_gridbfs, route, "python"),
                    "C++": peers.textbook_walls(route),
                    **{name: partial(solver, route) for name, solver in solvers.items()},
                }
                best = wall_times[f"{shape}, K={breaks}"] = race(jobs, _length)
                rival = min(best[name] for name in best if name not in ("native", "fallback"))
                cells = [ms(best[name]) if name in best else "" for name in names]
                yield [f"{shape}, K={breaks}", *cells, times(rival / best["native"])]

    return table(["Board", *names, "Lead"], rows())


def _other_shapes() -> Iterator[tuple[str, Callable[[int], list[Route]]]]:
    def across(mask: shapes.Mask) -> Callable[[int], list[Route]]:
        return lambda breaks: [corners(mask, breaks)]

    for rows, cols in ((65, 15000), (15000, 65), (200, 5000), (999, 1025), (70, 70)):
        yield f"25% walls, {rows}x{cols}", across(noise(rows, cols, 0.25))
        yield f"rooms, {rows}x{cols}", across(rooms(rows, cols))
    for rows, cols in ((8, 125_000), (125_000, 8)):
        yield f"5% walls, {rows}x{cols}", across(noise(rows, cols, 0.05))
    yield "open, 1x1000000", across(noise(1, 10**6, 0))
    yield "open, 1000000x1", across(noise(10**6, 1, 0))
    yield "serpentine, upright", across(square("serpentine", 1000, 0).T)
    yield "maze, 701x701", across(square("maze", 701, 0))
    yield "any ends, 30% walls", partial(anywhere, noise(1000, 1000, 0.3), count=8)
    yield "any ends, rooms", partial(anywhere, rooms(1000, 1000), count=8)
    yield "any ends, maze", partial(anywhere, square("maze", 1000, 0), count=8)
    yield "any ends, dungeon", partial(anywhere, shapes.dungeon(512), count=8)


def other_shapes() -> str:
    budgets = (0, 1, 10, 100)

    def ratio(routes: list[Route]) -> str:
        text, calls = routes[0].text(), [peers.textbook_walls(route) for route in routes]

        def ours() -> list[int | None]:
            found = (WallBreak(text, start=r.start, goal=r.goal).solve() for r in routes)
            return [solution and solution.length for solution in found]

        best = race({"C++": lambda: [call() for call in calls], "native": ours})
        return times(best["C++"] / best["native"])

    rows = ([name, *(ratio(make(k)) for k in budgets)] for name, make in _other_shapes())
    return table(["Board", *(f"K={breaks}" for breaks in budgets)], rows)


PIECE_BOARDS: dict[str, tuple[str, Callable[[], list[str]], int | None]] = {
    "coins, 20x20, 10 presses": ("coins", partial(workloads.coins, 10_000, 20, 0.2, 4), 10),
    "coins, 64x64, one gap": ("coins", partial(workloads.coins, 5, 64, 0.2, 1), None),
    "coins, 64x64, closed": ("coins", partial(workloads.coins, 1, 64, 0.2, 0), None),
    "marbles, 10x10, 10 tilts": ("marbles", partial(workloads.marbles, 10_000, 10, 0.2), 10),
    "marbles, 20x20": ("marbles", partial(workloads.marbles, 1000, 20, 0.15), None),
    "marbles, 100x100": ("marbles", partial(workloads.marbles, 20, 100, 0.2), None),
    "marbles, 100x100, unsolvable": ("marbles", lambda: workloads.marbles(45, 100, 0.2)[44:], None),
    "six marbles, 12x12": ("tilt", partial(workloads.crowd, 20, 12, 0.15, "RRRRBB"), None),
}


def pieces() -> str:
    def row(name: str, kernel: str, boards: list[str], limit: int | None) -> list[str]:
        kind, call = (
            TwoCoins if kernel == "coins" else MarbleEscape,
            getattr(peers.textbook(), kernel),
        )
        split = [
            (b"".join(w[2:]), int(w[0]), int(w[1])) for w in (b.encode().split() for b in boards)
        ]

        def ours(backend: str | None) -> list[Any]:
            return [kind(board).solve(limit, backend) for board in boards]

        best = race(
            {
                "native": partial(ours, None),
                "fallback": partial(ours, "python"),
                "C++": lambda: [call(*each, limit or -1) for each in split],
            },
            lambda answers: [getattr(answer, "length", answer or -1) for answer in answers],
        )
        each = [ms(seconds / len(boards) * 1e3) for seconds in best.values()]
        return [name, *each, times(best["C++"] / best["native"])]

    rows = (row(name, kernel, make(), cap) for name, (kernel, make, cap) in PIECE_BOARDS.items())
    return table(["Board", "native", "fallback", "C++", "Lead"], rows)


def distance_field() -> str:
    mask = noise(1000, 1000, 0.3)
    jobs = {name: partial(field, mask) for name, field in peers.FIELDS.items()}
    best = race(jobs, lambda field: np.where((field >= 0) & (field < 1e9), field, -1).tolist())
    rows = ([name, ms(seconds), times(seconds / best["gridbfs"])] for name, seconds in best.items())
    return table(["Solver", "ms", "Against gridbfs"], rows)
