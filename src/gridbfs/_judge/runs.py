"""One run of the program under test, as a Python function. `commands` runs other programs."""

import signal
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import perf_counter
from typing import NamedTuple


class Run(NamedTuple):
    output: bytes
    stderr: str = ""
    crash: str | None = None  # how it ended, if badly
    late: bool = False
    strays: bool = False  # it left processes behind


class _TimeIsUp(BaseException):
    """Not an Exception, so that the function's own handlers let it through."""


def run_function(function: Callable[[str], object], text: str, seconds: float) -> Run:
    """What the function returns counts as what it printed."""
    began = perf_counter()
    try:
        with _alarm(seconds):
            result = function(text)
    except _TimeIsUp:
        return Run(b"", late=True)
    except (Exception, SystemExit) as error:
        frames = error.__traceback__ and error.__traceback__.tb_next
        trace = "".join(traceback.format_exception(type(error), error, frames, limit=-10))
        return Run(b"", trace, f"it raised {type(error).__name__}")
    printed = "" if result is None else result
    output = printed if isinstance(printed, bytes) else str(printed).encode(errors="replace")
    return Run(output, late=perf_counter() - began > seconds)


@contextmanager
def _alarm(seconds: float) -> Iterator[None]:
    """Interrupt the block, where that is possible: on Unix's main thread, if no timer is set."""
    on_main = threading.current_thread() is threading.main_thread()
    if not (on_main and hasattr(signal, "setitimer")) or signal.getitimer(signal.ITIMER_REAL)[0]:
        yield
        return

    def ring(*_: object) -> None:
        if armed:
            raise _TimeIsUp

    armed, previous = True, signal.signal(signal.SIGALRM, ring)
    try:  # it rings again and again, since a finaliser or a bare `except` may swallow one
        signal.setitimer(signal.ITIMER_REAL, min(seconds, 1e8), 0.1)
        yield
    finally:
        armed = False
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)
