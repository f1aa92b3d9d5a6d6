"""The base of every value that the user's code gets in place of a real one.

An unknown is not an int or a str, so no C code can read it unnoticed. It carries a *sample*, its
value in the state that is traced. A use that a subclass does not follow *pins* it: a switch makes
its value known, and the plain operation runs. So every use is right, and the common ones are quick.
"""

import math
import operator
from collections.abc import Callable
from typing import Any

Operation = Callable[..., Any]

ORDERINGS = frozenset([operator.lt, operator.le, operator.gt, operator.ge])
EQUALITIES = frozenset([operator.eq, operator.ne])
COMPARISONS = ORDERINGS | EQUALITIES


class Unknown:
    __slots__ = ("sample",)
    sample: Any

    __array_ufunc__ = None  # NumPy then leaves its operators to ours

    def pinned(self) -> Any:
        """The plain value, once the trace has recorded all that it depends on."""
        raise NotImplementedError

    def applied(self, operation: Operation, a: Any, b: Any) -> Any:
        """Every operator with two operands comes here. One of them is `self`."""
        return operation(pinned(a), pinned(b))

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """For `isinstance`."""
        return type(self.sample)

    def __getattr__(self, name: str) -> Any:
        getattr(self.sample, name)  # what it lacks, it lacks whatever its value
        return getattr(self.pinned(), name)


class Whole(Unknown):
    """An unknown whole number."""

    __slots__ = ()

    def extent(self) -> tuple[int, int]:
        """The least and the most that it can be."""
        raise NotImplementedError

    def __bool__(self) -> bool:
        return bool(self.applied(operator.ne, self, 0))


def pinned(value: Any) -> Any:
    return value.pinned() if isinstance(value, Unknown) else value


def sample_of(value: Any) -> Any:
    return value.sample if isinstance(value, Unknown) else value


def extent_of(value: Any) -> tuple[int, int]:
    return value.extent() if isinstance(value, Whole) else (value, value)


def by_pinning(kind: type, *operations: Operation) -> None:
    """Give `kind` the special method of each operation, such as `__len__` for `len`."""
    for operation in operations:
        setattr(kind, _method_name(operation), _pinning(operation))


def _pinning(operation: Operation) -> Operation:
    return lambda *arguments: operation(*map(pinned, arguments))


def _method_name(operation: Operation, prefix: str = "") -> str:
    return f"__{prefix}{operation.__name__.rstrip('_')}__"


def _add_operator(operation: Operation) -> None:
    setattr(Unknown, _method_name(operation), lambda a, b: a.applied(operation, a, b))
    if operation not in COMPARISONS:
        setattr(Unknown, _method_name(operation, "r"), lambda b, a: b.applied(operation, a, b))


for _name in "add sub mul truediv floordiv mod pow lshift rshift and_ or_ xor".split():  # noqa: SIM905
    _add_operator(getattr(operator, _name))
for _operation in COMPARISONS:
    _add_operator(_operation)
_add_operator(divmod)
by_pinning(Unknown, hash, bool, str, repr, format, int, float)
by_pinning(Whole, operator.index, round, math.floor, math.ceil, math.trunc)
by_pinning(Whole, operator.neg, operator.pos, operator.invert, abs)
