"""Errors that point at the line of the user's code that caused them."""

import sys
from collections.abc import Callable
from contextlib import suppress
from types import FrameType
from typing import Any

from gridbfs._errors import RulesError


def blame(puzzle: object, method: str, fault: str, *arguments: Any) -> RulesError:
    """With `arguments`, the method is called on them again, to see which `return` it takes."""
    function, place = getattr(puzzle, method), ""
    if code := getattr(function, "__code__", None):
        line = _returning_line(function, arguments) if arguments else None
        place = f" ({code.co_filename}, line {line or code.co_firstlineno})"
    return RulesError(f"{type(puzzle).__name__}.{method}() {fault}{place}")


def _returning_line(function: Callable[..., Any], arguments: tuple[Any, ...]) -> int | None:
    lines = []

    def note(frame: FrameType, event: str, _: Any) -> None:
        if event == "return" and frame.f_code is function.__code__:
            lines.append(frame.f_lineno)

    if sys.getprofile() is None:  # a profiler that is at work is left alone
        sys.setprofile(note)
        try:
            with suppress(Exception):
                function(*arguments)
        finally:
            sys.setprofile(None)
    return lines[-1] if lines else None
