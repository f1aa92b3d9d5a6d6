"""The searches for users' rules, which call the user's `step`."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from gridbfs._backends import Twins
from gridbfs._backends.counts import Counts
from gridbfs._errors import RulesError

State = tuple[Any, ...]

CELL, CELLS, INT = range(3)


class Task(NamedTuple):
    """A user's puzzle, as the searches see it. The start has not won."""

    rows: int
    cols: int
    fields: tuple[tuple[int, int], ...]
    """For each part of a state: (CELL, 1), (CELLS, the most pieces) or (INT, its `below`)."""
    start: State
    moves: tuple[Any, ...]
    step: Callable[[State, Any], Any]
    won: Callable[[State], Any]
    cost: Callable[[State, Any, State], Any] | None
    clean: Callable[[Any, State, int], State | None]
    """From what `step` returned, the state and the move's number: the next state in its one
    spelling, or None for a loss. It raises RulesError for what is no state."""
    clean_cost: Callable[[Any, State, int, State], int]
    """The same for what `cost` returned, from its three arguments."""
    ranked: int | None
    """The place of the field that has `better=`."""
    more_is_better: bool


class Searches(Protocol):
    def solve(self, task: Task, limit: int, memory: int) -> list[int] | None:
        """The numbers of the moves. With costs, `limit` caps the cost."""

    def analyze(self, task: Task, memory: int) -> Counts: ...


def not_repeatable() -> RulesError:
    return RulesError(
        "the rules gave two different results for one state and move; step, won and cost must"
        " depend only on their arguments and on what fields() worked out, and change nothing"
    )


RULES = Twins[Searches]("rules")

if TYPE_CHECKING:  # mypy holds the twins to the interface
    from gridbfs._backends import native
    from gridbfs._backends.python import rules

    _: list[Searches] = [native.rules, rules]
