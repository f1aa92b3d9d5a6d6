"""Unknown NumPy integers. They wrap, and they compare to NumPy's own booleans, so they are no ints.

NumPy works out each sample, and so its type. The result stays unknown as long as a guard shows that
it is the one that ints would give.
"""

import operator
import sys
from typing import Any

from gridbfs._tracer.unknown import COMPARISONS, Operation, Whole, extent_of, pinned, sample_of

_FOLLOWED = frozenset([operator.add, operator.sub, operator.mul, operator.and_, operator.or_])


class Scalar(Whole):
    __slots__ = ("exact",)

    def __init__(self, exact: Any, kind: Any) -> None:
        """`exact` is the same value as an unknown int."""
        self.exact, self.sample = exact, kind(sample_of(exact))

    def extent(self) -> tuple[int, int]:
        return extent_of(self.exact)

    def pinned(self) -> Any:
        pinned(self.exact)
        return self.sample

    def applied(self, operation: Operation, a: Any, b: Any) -> Any:
        return applied(operation, a, b)


def is_integer(value: Any) -> bool:
    numpy, kind = sys.modules.get("numpy"), type(sample_of(value))
    return numpy is not None and issubclass(kind, numpy.integer) and hasattr(kind, "__index__")


def as_int(value: Any) -> Any:
    """An integer of NumPy's as an int, known or not. Anything else stays as it is."""
    if type(value) is Scalar:
        return value.exact
    return int(value) if type(value) is not int and is_integer(value) else value


def applied(operation: Operation, a: Any, b: Any) -> Any:
    x, y = as_int(a), as_int(b)
    are_ints = all(type(sample_of(each)) is int for each in (x, y))
    if are_ints and (operation in _FOLLOWED or operation in COMPARISONS):
        kinds = {type(sample_of(each)) for each in (a, b)} - {int}
        kind, exact = kinds.pop(), operation(x, y)
        limits = sys.modules["numpy"].iinfo(kind)
        checked = (x, y) if operation in COMPARISONS else (x, y, exact)
        if not kinds and all(limits.min <= each <= limits.max for each in checked):
            result = operation(sample_of(a), sample_of(b))
            if operation in COMPARISONS:
                return result
            if type(result) is kind:
                return Scalar(exact, kind)
    return operation(pinned(a), pinned(b))
