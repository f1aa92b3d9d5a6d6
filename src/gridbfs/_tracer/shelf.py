"""The tables of one search. Each is built on first use, once the search is long enough for it."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from gridbfs._tracer.tables import ENTRY_BYTES
from gridbfs._tracer.trace import Trace

Built = TypeVar("Built")

_FREE_ENTRIES = 20_000
_ENTRIES_A_CALL = 8  # building so many entries takes about as long as a call of `step`


class Shelf:
    trace: Trace
    """The one that is being made."""

    def __init__(self) -> None:
        self.has_lazy_letters = True
        self.calls = 0
        """How many the kernel has made to Python."""
        self._tables: dict[Hashable, Any] = {}

    def table(self, key: Hashable, entries: int, build: Callable[[], Built]) -> Built | None:
        """None if the trace has to break off, or has."""
        if key not in self._tables:
            wait = (entries - _FREE_ENTRIES) // _ENTRIES_A_CALL - self.calls
            if self.trace.has_room(entries * ENTRY_BYTES) and wait > 0:
                self.trace.break_off("the search was too short to pay for a table", wait // 4 + 1)
            if self.trace.is_over:
                return None
            self._tables[key] = build()
            self.trace.program.size += entries * 16
        built: Built = self._tables[key]
        return built
