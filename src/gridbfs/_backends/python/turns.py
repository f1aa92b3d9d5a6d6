"""A solver for any puzzle that can play one move. A new puzzle has it until it gets a kernel."""

from collections.abc import Callable, Hashable
from typing import Any

from gridbfs._backends.python.budget import Budget, guarded
from gridbfs._backends.python.search import LOST, WON, shortest
from gridbfs._board.model import MOVES

_ENDINGS = {"solved": WON, "lost": LOST}


@guarded
def solve_by_turns(
    first: Any, step: Callable[[Any, str], Any], limit: int, memory: int
) -> str | None:
    def successors(turn: Any) -> list[Hashable]:
        return [_ENDINGS.get(after.outcome, after) for after in (step(turn, m) for m in MOVES)]

    if first.outcome == "solved":
        return ""
    return shortest(first, successors, limit, Budget(memory, 0, 400 + 150 * len(first.position)))
