"""How near a board is to an order."""

from collections.abc import Set
from math import inf
from typing import NamedTuple

from gridbfs._design.order import Order
from gridbfs._errors import SearchLimitError
from gridbfs._model.recipe import Candidate

_MOST_OVERSIZED = 20  # in a row; then it is the cap that is too low
_REPEAT_MISS = 0.5  # nearer than any board of another length


class Measure(NamedTuple):
    candidate: Candidate | None  # None if no solution was found
    miss: float = inf  # how many moves it is off by
    solutions: int = 1  # counted only if it does not miss, and the order wants one

    @property
    def is_exact(self) -> bool:
        return self.miss == 0 and self.solutions == 1

    @property
    def is_repeat(self) -> bool:
        return self.miss == _REPEAT_MISS

    @property
    def length(self) -> int | None:
        return None if self.candidate is None else self.candidate.length

    @property
    def rank(self) -> tuple[float, int]:
        """Lower is nearer."""
        return self.miss, self.solutions


class Gauge:
    """Measures one run's boards. One that is too large to search counts as unsolved."""

    def __init__(self, order: Order, taken: Set[bytes]) -> None:
        self._brief, self._recipe = order.brief, order.recipe
        self._likeness, self._taken = order.likeness, taken
        self._oversized = 0

    def measure(self, cells: bytearray) -> Measure:
        try:
            found = self._measure(cells)
        except SearchLimitError:
            self._oversized += 1
            if self._oversized == _MOST_OVERSIZED:
                raise
            return Measure(None)
        self._oversized = 0
        return found

    def _measure(self, cells: bytearray) -> Measure:
        candidate = self._recipe.candidate(cells)
        if candidate.length is None:
            return Measure(None)
        miss = abs(candidate.length - self._brief.moves)
        if miss == 0 and self._taken and self._likeness(candidate.puzzle) in self._taken:
            return Measure(candidate, _REPEAT_MISS)
        if miss == 0 and self._brief.unique:
            return Measure(candidate, 0, self._recipe.count_solutions(candidate.puzzle))
        return Measure(candidate, miss)
