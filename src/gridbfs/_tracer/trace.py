"""One call of the user's code on unknowns: the decisions that it makes, and what they prove."""

import sys
from collections.abc import Iterable
from types import FrameType
from typing import NamedTuple

from gridbfs._tracer.program import GUARD, SWITCH, Decision, Program, Terms

MOST_CASES = 1 << 10  # of a switch
_MOST_DECISIONS = 1000
_MOST_INSTRUCTIONS = 4000


class Cause(NamedTuple):
    """A line of the user's code, and why the kernel calls Python for it."""

    file: str
    line: int
    reason: str


class Trace:
    """Once it is over, or has broken off, its unknowns act as the plain values that they carry."""

    def __init__(self, program: Program, room: int, notes_lines: bool) -> None:
        self.program, self.room = program, room
        self._last_instruction = len(program.instructions) + 4 * _MOST_INSTRUCTIONS
        self.decisions: list[tuple[Decision, int]] = []
        self.lines: dict[Decision, Cause] | None = {} if notes_lines else None
        self.bounds: dict[Terms, tuple[int, int]] = {}
        """The least and the most that each sum can be, in any state that decides as this one."""
        self.is_over = False
        self.cause: Cause | None = None
        self.wait: int | None = None
        """If it broke off for now and not for good: the calls to make before another try."""

    def learn(self, terms: Terms, low: int, high: int) -> None:
        least, most = self.bounds.get(terms, (low, high))
        self.bounds[terms] = max(low, least), min(high, most)

    def guard(self, terms: Terms, value: int, low: int, high: int) -> bool:
        """Whether the sum is from `low` to `high`. If its bounds decide that, it costs nothing."""
        least, most = self.bounds[terms]
        low, high = max(low, least), min(high, most)
        is_inside = low <= value <= high
        if low <= high and (low, high) != (least, most):
            self._note(Decision(GUARD, terms, low, high), is_inside)
            if is_inside:
                self.bounds[terms] = low, high
            elif low == least:
                self.bounds[terms] = high + 1, most
            elif high == most:
                self.bounds[terms] = least, low - 1
        return is_inside

    def switch(self, terms: Terms, value: int) -> None:
        """Make the sum's value known, with a branch for each that it may have."""
        least, most = self.bounds[terms]
        if most - least >= MOST_CASES:
            self.break_off(f"it needs the exact value of a number with over {MOST_CASES:,} values")
        else:
            self._note(Decision(SWITCH, terms, least, most), value - least)
            self.bounds[terms] = value, value

    def break_off(self, reason: str, wait: int | None = None) -> None:
        """It raises nothing, since the user's code might catch that."""
        if not self.is_over:
            self.is_over, self.cause, self.wait = True, cause_here(reason), wait

    def has_room(self, size: int = 0) -> bool:
        if self.program.size + size > self.room:
            self.break_off("tracing has used its share of max_memory")
        if len(self.program.instructions) > self._last_instruction:
            self.break_off(f"one call takes over {_MOST_INSTRUCTIONS:,} instructions")
        return not self.is_over

    def _note(self, decision: Decision, answer: int) -> None:
        if len(self.decisions) == _MOST_DECISIONS:
            self.break_off(f"one call makes over {_MOST_DECISIONS:,} decisions")
        if self.has_room():
            self.decisions.append((decision, answer))
            if self.lines is not None:
                is_switch = decision.kind == SWITCH
                reason = "each value needs a trace" if is_switch else "a branch had no trace yet"
                self.lines.setdefault(decision, cause_here(reason))


def cause_here(reason: str) -> Cause:
    frames = []
    frame: FrameType | None = sys._getframe()  # noqa: SLF001
    while frame and frame.f_code.co_name != "_call_on_unknowns":
        frames.append((frame, frame.f_lineno))
        frame = frame.f_back
    return cause_in(frames, reason)


def cause_in(frames: Iterable[tuple[FrameType, int]], reason: str) -> Cause:
    """The first of the frames that is the user's. With none, the file is empty."""
    for frame, line in frames:
        if not is_ours(frame):
            return Cause(frame.f_code.co_filename, line, reason)
    return Cause("", 0, reason)


def is_ours(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).startswith(("gridbfs._", "gridbfs.rules"))
