"""The cheapest routes on a map, found naively. It shares nothing with the package.

It searches forwards, and carries each whole route, so the tie rule is just the order of tuples.
A price is a whole number with 40 digits to spare, which tells any two sums of 1 and √2 apart.
"""

from fractions import Fraction
from heapq import heappop, heappush
from math import inf, isqrt, sqrt
from typing import NamedTuple

NAMES = ["D", "L", "R", "U", "DL", "DR", "UL", "UR"]
STEPS = [(1, 0), (0, -1), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, -1), (-1, 1)]
ONE = 10**40


class World(NamedTuple):
    costs: list
    diagonal: bool = False
    diagonal_cost: float | None = None
    cut_corners: bool = False

    def is_open(self, y, x):
        inside = 0 <= y < len(self.costs) and 0 <= x < len(self.costs[0])
        return inside and self.costs[y][x] != inf

    def open_cells(self):
        cells = ((y, x) for y, row in enumerate(self.costs) for x in range(len(row)))
        return [cell for cell in cells if self.is_open(*cell)]

    def moves(self, y, x):
        for move, (dy, dx) in enumerate(STEPS[: 8 if self.diagonal else 4]):
            beside = self.cut_corners or (self.is_open(y + dy, x) and self.is_open(y, x + dx))
            if self.is_open(y + dy, x + dx) and beside:
                yield move, (y + dy, x + dx)

    def prices(self):
        """Each cost's weight, and the diagonal's, by the rule in docs/api.md."""
        values = {self.costs[y][x] for y, x in self.open_cells()}
        root = isqrt(2 * ONE * ONE)
        if len(values) == 1:
            weights = dict.fromkeys(values, 1)
        elif all(value == int(value) <= 10**9 for value in values):
            weights = {value: int(value) for value in values}
        else:
            cheapest, root = min(values), None
            weights = {value: int(value / cheapest * 2**20 + 0.5) for value in values}
        if self.diagonal_cost is not None:
            return weights, ONE, int(Fraction(str(self.diagonal_cost)) * ONE)
        return (weights, ONE, root) if root else (weights, 470832, 665857)

    def routes(self, start):
        """Yields each cell in reach, with the first of its cheapest routes, the best first."""
        weights, straight, diagonal = self.prices()
        queue, done = [(0, (), start)], set()
        while queue:
            price, route, cell = heappop(queue)
            if cell not in done:
                done.add(cell)
                yield cell, route
                for move, (y, x) in self.moves(*cell):
                    added = weights[self.costs[y][x]] * (straight if move < 4 else diagonal)
                    heappush(queue, (price + added, (*route, move), (y, x)))

    def route(self, start, goals):
        """The names of the moves to the nearest goal, or None."""
        found = next((route for cell, route in self.routes(start) if cell in goals), None)
        return None if found is None else tuple(NAMES[move] for move in found)

    def path(self, start, names):
        cells = [start]
        for name in names:
            dy, dx = STEPS[NAMES.index(name)]
            cells.append((cells[-1][0] + dy, cells[-1][1] + dx))
        return tuple(cells)

    def cost(self, start, names):
        factors = [(self.diagonal_cost or sqrt(2)) if len(name) == 2 else 1 for name in names]
        cells = self.path(start, names)[1:]
        return sum(self.costs[y][x] * factor for (y, x), factor in zip(cells, factors, strict=True))

    def closest(self, start, target):
        return min(
            (cell for cell, _ in self.routes(start)),
            key=lambda cell: ((cell[0] - target[0]) ** 2 + (cell[1] - target[1]) ** 2, cell),
        )
