"""The searches for users' rules, which call the user's `step`."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from gridbfs._backends import Twins
from gridbfs._backends.counts import Counts
from gridbfs._errors import RulesError

State = tuple[Any, ...]

Layout = Sequence[Sequence[tuple[int, int, int]]]  # each field's slots: (word, shift, bits)

CELL, CELLS, INT = range(3)


class Pace(NamedTuple):
    """When the native searches trace. It never changes an answer."""

    warm_up: int = 500
    """Calls to Python before the first trace, so that a tiny board makes none."""
    free_traces: int = 6
    price: int = 400
    """Of each further one. A move in the kernel earns 2, and a call to Python about 1 at first."""


class Tally:
    """Where a native search did its work, for `explain`."""

    def __init__(self) -> None:
        self.moves = self.python_moves = 0
        self.calls: Counter[tuple[int, int]] = Counter()
        """To Python, by open slot and tree."""
        self.tracer: Any = None
        self.faulty_tree: int | None = None
        """The one that disagreed with a plain call, after which the search began again."""


class Disagreement(Exception):
    """A tree, whose number is its argument, gave what a plain call does not."""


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
    open_tracer: Callable[["Task", Layout, int, int], Any]
    """From the layout, the words in a state and the states in a batch: a `_tracer.Tracer`."""
    pace: Pace
    tally: Tally | None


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
