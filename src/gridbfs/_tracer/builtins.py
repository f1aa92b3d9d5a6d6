"""Stand-ins for three built-in names. The real ones are right on unknowns too, but branch more."""

import operator
from collections.abc import Iterator
from functools import partial, reduce
from typing import Any

from gridbfs._tracer.numbers import INTS, Number, extreme, is_within
from gridbfs._tracer.program import LARGEST
from gridbfs._tracer.unknown import Operation, Unknown, by_pinning, pinned, sample_of


def _without_branches(choose: Operation) -> Operation:
    def stand_in(*values: Any, **options: Any) -> Any:
        if len(values) == 1:
            values = (list(values[0]),)
        numbers = values[0] if len(values) == 1 else values
        if numbers and not options and all(map(_fits_a_register, numbers)):
            return reduce(partial(extreme, choose), numbers)
        return choose(*values, **options)

    return stand_in


def _fits_a_register(value: Any) -> bool:
    return type(value) is Number or (type(value) is int and abs(value) <= LARGEST)


class Range(Unknown):
    """`x in range(n)` is a comparison, and `range(x, x + 3)` needs no value of x."""

    __slots__ = ("_start", "_step", "_stop")

    def __init__(self, *ends: Any) -> None:
        ends = tuple(end if type(end) in INTS else operator.index(end) for end in ends)
        self.sample = range(*map(sample_of, ends))
        self._start, self._stop = ends[:2] if ends[1:] else (0, ends[0])
        self._step = pinned(ends[2]) if ends[2:] else 1

    def pinned(self) -> Any:
        return range(self._start, self._stop, self._step)

    def __iter__(self) -> Iterator[Any]:
        offsets = range(0, self._stop - self._start, self._step)
        return (self._start + offset for offset in offsets)

    def __contains__(self, value: Any) -> bool:
        if type(value) not in INTS or self._step != 1:
            return pinned(value) in self.pinned()
        if Number in (type(self._start), type(self._stop)):
            return bool(self._start <= value < self._stop)
        return is_within(value, self._start, self._stop - 1)


by_pinning(Range, len, reversed, operator.getitem)

BUILTINS: dict[str, Any] = {
    "min": _without_branches(min),
    "max": _without_branches(max),
    "range": Range,
}
