"""Tracing: turning calls of a user's `step`, `cost` and `won` into trees that the kernel runs.

docs/tracing.md tells how it works. Read `trace`, `unknown` and `numbers` first, and then `program`.
The other modules each teach one more kind of value to stay unknown.
"""

import traceback
from collections import Counter
from collections.abc import Callable, Mapping
from functools import cached_property, partial
from typing import Any

from gridbfs._backends.rules import Layout, State, Task
from gridbfs._tracer.hazards import hazard_in
from gridbfs._tracer.numbers import settled, sum_of
from gridbfs._tracer.program import LARGEST, Decision, Program, Sum
from gridbfs._tracer.shelf import Shelf
from gridbfs._tracer.stand_ins import StandIns, Subject
from gridbfs._tracer.states import Packed, Slot, narrow
from gridbfs._tracer.trace import Cause, Trace, cause_in

__all__ = ["Cause", "Subject", "Tracer"]

_FOR_GOOD = 1 << 62  # calls to wait


class Tracer:
    """It serves one search, so threads share nothing.

    Tree `move` is that move's `step`, tree `moves + move` its `cost`, and the last is `won`.
    """

    def __init__(
        self, subject: Subject, task: Task, layout: Layout, width: int, lanes: int
    ) -> None:
        self._task, self._width, self._subject = task, width, subject
        self._layout = [[Slot(*slot) for slot in slots] for slots in layout]
        self.program = Program(2 * len(task.moves) + 1, 2 * width, 8 * lanes)
        self._shelf = Shelf()
        self._causes: dict[int, Cause] = {}  # by slot
        self._lines: dict[Decision, Cause] = {}

    @cached_property
    def _stand_ins(self) -> StandIns:
        return StandIns(self._shelf, self._subject)

    def grow(self, slot: int, tree: int, states: tuple[State, ...], calls: int, room: int) -> None:
        """Trace the call that has come to an open slot. `states` are its arguments but the move."""
        self._shelf.calls = calls
        trace, result = self._traced(tree, states, room)
        self._lines |= trace.lines or {}
        if trace.cause is None:
            self.program.graft(slot, trace.decisions, result)
        else:
            end = self.program.graft_open(slot, trace.decisions, trace.wait or _FOR_GOOD)
            self._causes[end] = self._placed(trace.cause, tree)

    def _traced(
        self, tree: int, states: tuple[State, ...], room: int
    ) -> tuple[Trace, list[Sum] | None]:
        trace = self._shelf.trace = Trace(self.program, room, self._task.tally is not None)
        name, move = self._method_of(tree)
        result = None
        try:
            plain = partial(getattr(self._subject.puzzle, name), states[0], *move, *states[1:])
            if hazard := hazard_in(plain) and hazard_in(plain):  # the first may be a finalizer's
                trace.cause = hazard
            else:
                result = self._call_on_unknowns(trace, name, move, states)
        except Exception as error:  # the plain call went well, so an unknown caused this
            if self._shelf.has_lazy_letters and not trace.cause:  # perhaps one that is no real str
                self._shelf.has_lazy_letters, trace.is_over = False, True
                return self._traced(tree, states, room)
            frames = reversed(list(traceback.walk_tb(error.__traceback__)))
            trace.cause = trace.cause or cause_in(frames, f"a traced value gave {error!r}")
        finally:
            trace.is_over = True
        return trace, result

    def _call_on_unknowns(
        self, trace: Trace, name: str, move: tuple[Any, ...], states: tuple[State, ...]
    ) -> list[Sum] | None:
        """The words of the result, or None for no move, a loss or no win."""
        task, method = self._task, getattr(self._stand_ins.twin, name)
        packed = [Packed(trace, task, self._layout, first) for first in (0, self._width)]
        state, *after = (each.unknowns(state) for each, state in zip(packed, states, strict=False))
        result = method(state, *map(self._stand_ins.of, move), *after)
        if name == "won":
            return [] if result else None
        if name == "cost":
            return [sum_of(settled(narrow(result, LARGEST)))]
        if result is None or isinstance(result, self._subject.lost):
            return None
        if not isinstance(result, tuple):
            raise TypeError("a state is a tuple")
        return None if trace.is_over else packed[0].words_of(result, self._width)

    def _method_of(self, tree: int) -> tuple[str, tuple[Any, ...]]:
        """Its name, and its move if it takes one."""
        moves = self._task.moves
        if tree == 2 * len(moves):
            return "won", ()
        return "step" if tree < len(moves) else "cost", (moves[tree % len(moves)],)

    def _placed(self, cause: Cause, tree: int) -> Cause:
        """A cause with no line of its own gets the method's first."""
        method: Callable[..., Any] = getattr(self._subject.puzzle, self._method_of(tree)[0])
        code = getattr(method, "__code__", None)
        if cause.file or code is None:
            return cause
        return Cause(code.co_filename, code.co_firstlineno, cause.reason)

    def causes(self, calls: Mapping[tuple[int, int], int]) -> Counter[Cause]:
        """From the calls at each (slot, tree), those for each line. A root has no line to blame."""
        causes: Counter[Cause] = Counter()
        for (slot, tree), count in calls.items():
            fork = self.program.fork_of(slot)
            if cause := self._causes.get(slot) or (fork and self._lines.get(fork.decision)):
                causes[self._placed(cause, tree)] += count
        return causes

    def disagreement(self, tree: int) -> Cause:
        return self._placed(Cause("", 0, "a trace disagreed with a plain call"), tree)
