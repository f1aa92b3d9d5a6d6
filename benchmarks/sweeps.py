"""Many shapes and sizes against the C++, to find where gridbfs is at its worst."""

from collections.abc import Iterator
from functools import partial
from itertools import count, islice
from math import sqrt
from statistics import median
from typing import Any

import numpy as np
import peers
import workloads
from shapes import Route, corners
from timing import ms, race, table, times

from gridbfs import MarbleEscape, WallBreak

WALL_BOARDS = 300
LEAST_SECONDS = 0.005  # of the C++
MOST_STATES = 40_000_000
BREAKS = (0, 0, 1, 1, 2, 3, 5, 10, 20, 30, 47, 48, 70, 100)
SIDES = (8, 10, 15, 16, 20, 33, 70, 150)


def _random_route(seed: int) -> tuple[Route, float]:
    """Half of the densities are near 40%, where floor only just joins up."""
    rng = np.random.default_rng(seed)
    cells = 10 ** rng.uniform(4, 6.5)
    short = int(45 * (sqrt(cells) / 45) ** rng.random())
    shape = rng.permutation([short, int(cells / short)])
    density = rng.uniform(0, 0.6) if rng.random() < 0.5 else rng.uniform(0.28, 0.46)
    mask = rng.random(shape) < density
    mask[:4, :4] = mask[-4:, -4:] = False
    return corners(mask, int(rng.choice(BREAKS))), density


def _wall_ratios() -> Iterator[tuple[float, float, str]]:
    def ours(text: str) -> int | None:
        return (found := WallBreak(text).solve()) and found.length

    for route, density in map(_random_route, count()):
        if route.mask.size * (route.breaks + 1) <= MOST_STATES:
            best = race({"C++": peers.textbook_walls(route), "ours": partial(ours, route.text())})
            rows, cols = route.mask.shape
            if best["C++"] > LEAST_SECONDS:
                name = f"{rows}x{cols}, {density:.0%} walls, K={route.breaks}"
                yield best["C++"] / best["ours"], best["C++"], name


def walls() -> str:
    found = sorted(islice(_wall_ratios(), WALL_BOARDS))
    rows = [[name, ms(seconds), times(ratio)] for ratio, seconds, name in found[:4]]
    ratios = [ratio for ratio, _, _ in found]
    rows.append([f"the median of {len(found)}", "", times(median(ratios))])
    rows.append(["the share at 5 or better", "", f"{np.mean(np.array(ratios) >= 5):.1%}"])
    return table(["Board", "C++, ms", "Lead"], rows)


def marbles() -> str:
    def seconds(side: int, density: float) -> tuple[float, float]:
        boards = workloads.marbles(max(10, int(3e5 / side**2.2)), side, density)
        cells, call = [b"".join(b.encode().split()[2:]) for b in boards], peers.textbook().marbles

        def ours() -> list[Any]:
            return [MarbleEscape(board).solve() for board in boards]

        best = race(
            {"C++": lambda: [call(each, side, side, -1) for each in cells], "ours": ours},
            lambda answers: [getattr(answer, "length", answer or -1) for answer in answers],
        )
        return best["C++"], best["ours"]

    spent = {f"{p:.0%}": np.array([seconds(side, p) for side in SIDES]) for p in (0.05, 0.2, 0.35)}
    spent["all three"] = np.sum(list(spent.values()), axis=0)
    rows = (
        [name, *(times(theirs / ours) for theirs, ours in each)] for name, each in spent.items()
    )
    return table(["Walls", *(f"{side}x{side}" for side in SIDES)], rows)
