"""Breadth-first search over any puzzle that can list a state's successors.

States leave the queue in the order of their move strings: shorter first, then alphabetical. So
the first path to reach a state is its alphabetically first shortest one, and so is the first win.
"""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

from gridbfs._backends.python.budget import Budget
from gridbfs._board.model import MOVES

WON = -1
LOST = -2

# What D, L, R and U each lead to: a state, WON or LOST.
Successors = Callable[[Any], Sequence[Hashable]]


def shortest(start: Hashable, successors: Successors, limit: int, budget: Budget) -> str | None:
    parents: dict[Hashable, Hashable] = {start: None, LOST: None}
    level, depth, next_check = [start], 0, 0
    while level and depth < limit:
        following = []
        for state in level:
            for after in successors(state):
                if after not in parents:
                    parents[after] = state
                    if after == WON:
                        return moves_to_win(parents, successors)
                    following.append(after)
            if len(parents) > next_check:
                next_check = budget.check(len(parents), depth)
        level, depth = following, depth + 1
    return None


def moves_to_win(parents: dict[Any, Any], successors: Successors) -> str:
    """Follow the parents back from WON. Of two moves with one result, the first was taken."""
    moves, state = [], WON
    while (parent := parents[state]) is not None:
        moves.append(MOVES[successors(parent).index(state)])
        state = parent
    return "".join(reversed(moves))
