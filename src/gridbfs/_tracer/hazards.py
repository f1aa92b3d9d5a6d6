"""Code that could tell an unknown from a real value, and leave no mark on the trace.

`type(x) is int` is false for an unknown, and a handler may hide the TypeError of a C function that
was given one. So a plain call is watched first, and a call that enters such code is not traced.
"""

import operator
import sys
from collections.abc import Callable
from functools import lru_cache
from opcode import opmap
from types import CodeType, FrameType
from typing import Any

from gridbfs._tracer.trace import Cause, is_ours

_TELLING = (type, id, operator.is_, operator.is_not, sys.getsizeof)
_TELLING_NAMES = frozenset(function.__name__ for function in _TELLING)
_BROAD_ERRORS = frozenset(["TypeError", "AttributeError", "Exception", "BaseException"])
_SUSPECT_CODES = frozenset([opmap["IS_OP"], opmap["PUSH_EXC_INFO"]])


def hazard_in(function: Callable[[], Any]) -> Cause | None:
    """Call `function`, and look at all the Python code that it enters."""
    entered: dict[CodeType, dict[str, Any]] = {}

    def note(frame: FrameType, event: str, _: Any) -> None:
        if frame.f_code not in entered and not is_ours(frame):
            entered[frame.f_code] = frame.f_globals

    debugger = sys.gettrace()
    sys.settrace(note)
    try:
        function()
    finally:
        sys.settrace(debugger)
    for code, names in entered.items():
        aliases = [name for name in code.co_names if id(names.get(name)) in map(id, _TELLING)]
        if found := _hazard_of(code, _TELLING_NAMES.union(aliases)):
            return Cause(code.co_filename, *found)
    return None


@lru_cache(maxsize=1000)
def _hazard_of(code: CodeType, telling: frozenset[str]) -> tuple[int, str] | None:
    """The line, and the reason."""
    if telling.isdisjoint(code.co_names) and _SUSPECT_CODES.isdisjoint(code.co_code[::2]):
        return None
    import dis  # late: it is slow, and most code is cleared above

    steps = [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]
    has_handler = any(step.opname == "PUSH_EXC_INFO" for step in steps)
    for before, step in zip([steps[0], *steps], steps, strict=False):
        line = (step.positions and step.positions.lineno) or code.co_firstlineno
        name = step.argval if step.opcode in dis.hasname else None
        if name in telling and (step.opname == "LOAD_GLOBAL" or name not in ("type", "id")):
            return line, f"it uses {name}(), which can tell a traced value from a real one"
        if step.opname == "IS_OP" and (step.is_jump_target or not _is_singleton(before)):
            return line, "it uses `is`, other than with None, True or False"
        is_bare = (before.opname, step.opname) == ("PUSH_EXC_INFO", "POP_TOP")
        if is_bare or (has_handler and name in _BROAD_ERRORS):
            return line, "it may catch the TypeError that a traced value causes"
    return None


def _is_singleton(step: Any) -> bool:
    """Python 3.14 itself tests whether `any`, `all` or `tuple` is the builtin, to inline it."""
    if step.opname == "LOAD_COMMON_CONSTANT":
        return bool(step.argrepr.startswith(("<", "None", "True", "False")))
    return step.opname == "LOAD_CONST" and (step.argval is None or type(step.argval) is bool)
