"""One run of the program under test, and its time limit. See `functions` and `commands`."""

from time import perf_counter
from typing import NamedTuple

_BACKSTOP_FACTOR = 5
_LEAST_BACKSTOP = 2.0  # seconds; a busy machine can take long just to start a program


class Run(NamedTuple):
    output: bytes
    stderr: str = ""
    crash: str | None = None  # how it ended, if badly
    late: str | None = None  # the limit that it passed
    strays: bool = False  # it left processes behind


class TimeLimit:
    """A limit on CPU time, which other work on the machine does not use up.

    The clock is a backstop, for a program that sleeps or whose work cannot be seen.
    """

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self._backstop = max(_BACKSTOP_FACTOR * seconds, _LEAST_BACKSTOP)
        self._began = perf_counter()

    @property
    def elapsed(self) -> float:
        return perf_counter() - self._began

    def passed(self, cpu_seconds: float) -> str | None:
        """The limit that has been passed, in words."""
        limit = f"{self.seconds:g} s of CPU time"
        if cpu_seconds > self.seconds:
            return limit
        if self.elapsed > self._backstop:
            return f"{self._backstop:g} s on the clock, the backstop for {limit}"
        return None
