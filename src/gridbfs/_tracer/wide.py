"""Unknown ints past 63 bits, such as a mask with a bit for each cell of a large board.

One is a list of *limbs* of 32 bits, the lowest first. The last limb has the sign, and the others
are from 0 up. Each limb is a plain int or a Number, so the arithmetic here is ordinary Python.
"""

import operator
from collections.abc import Iterable
from typing import Any

from gridbfs._tracer.unknown import (
    COMPARISONS,
    EQUALITIES,
    Operation,
    Whole,
    extent_of,
    pinned,
    sample_of,
)

LIMB = 32
_MASK = (1 << LIMB) - 1
_SMALL = 1 << 30  # a limb times this still fits a register
MOST_BITS = 1 << 12

Limbs = list[Any]


class Wide(Whole):
    __slots__ = ("limbs",)

    def __init__(self, limbs: Limbs) -> None:
        self.limbs, self.sample = limbs, _total(map(sample_of, limbs))

    def extent(self) -> tuple[int, int]:
        lows, highs = zip(*map(extent_of, self.limbs), strict=True)
        return _total(lows), _total(highs)

    def pinned(self) -> Any:
        return _total(map(pinned, self.limbs))

    def applied(self, operation: Operation, a: Any, b: Any) -> Any:
        return applied(operation, a, b)

    def __neg__(self) -> Any:
        return applied(operator.sub, 0, self)

    def __invert__(self) -> Any:
        return applied(operator.sub, -1, self)


def applied(operation: Operation, a: Any, b: Any) -> Any:
    """Sums, comparisons, shifts, bitwise operators and two more are followed. The rest pin."""
    if type(sample_of(a)) in (int, bool) and type(sample_of(b)) in (int, bool):
        if operation in (operator.lshift, operator.rshift) and extent_of(b)[1] <= MOST_BITS:
            return operation(0, -1) if b < 0 else _shifted(operation, a, b)
        if operation in (operator.mul, operator.mod) and type(b) is int and 0 < b < _SMALL:
            return _by_small(operation, limbs_of(a, _limbs_in(a)), b)
        if (count := max(_limbs_in(a), _limbs_in(b))) * LIMB <= MOST_BITS:
            pairs = zip(limbs_of(a, count), limbs_of(b, count), strict=True)
            if operation in (operator.and_, operator.or_, operator.xor):
                return joined([operation(x, y) for x, y in pairs])
            if operation in (operator.add, operator.sub):
                return joined(_carried(operation(x, y) for x, y in pairs))
            if operation in COMPARISONS:
                return _compared(operation, pairs)
    return operation(pinned(a), pinned(b))


def limbs_of(value: Any, count: int) -> Limbs:
    """`count` must be enough for the value."""
    limbs = list(value.limbs) if type(value) is Wide else [value]
    while len(limbs) > count:
        top = limbs.pop()
        limbs[-1] += top * (1 << LIMB)
    while len(limbs) < count:
        limbs[-1:] = limbs[-1] & _MASK, limbs[-1] >> LIMB
    return limbs


def low_limbs(value: Any, count: int) -> Limbs:
    """For a value that a guard has shown to be from 0 up, and to fit `count` limbs."""
    return limbs_of(value, max(count, len(value.limbs) if type(value) is Wide else 1))[:count]


def joined(limbs: Limbs) -> Any:
    """The simplest kind of number that holds these limbs."""
    wide = Wide(limbs)
    low, high = wide.extent()
    if low == high:
        return low
    if max(-low, high).bit_length() < 62:
        return limbs_of(wide, 1)[0]
    return Wide(limbs_of(wide, _limbs_in(wide)))


def _limbs_in(value: Any) -> int:
    """So many that the last, with its sign, fits 32 bits."""
    low, high = extent_of(value)
    return max(high, -1 - low).bit_length() // LIMB + 1


def _total(limbs: Iterable[int]) -> int:
    return sum(limb << (LIMB * place) for place, limb in enumerate(limbs))


def _carried(sums: Iterable[Any]) -> Limbs:
    limbs = [0]
    for each in sums:
        total = limbs.pop() + each
        limbs += total & _MASK, total >> LIMB
    return limbs


def _compared(operation: Operation, pairs: Iterable[tuple[Any, Any]]) -> Any:
    """With one branch, however many limbs there are."""
    if operation in (operator.gt, operator.le):
        is_above = _carried(y - x for x, y in pairs)[-1] < 0
        return is_above == (operation is operator.gt)
    if operation not in EQUALITIES:
        return operation(_carried(x - y for x, y in pairs)[-1], 0)
    differences = 0
    for x, y in pairs:
        differences |= x ^ y
    return operation(differences, 0)


def _by_small(operation: Operation, limbs: Limbs, number: int) -> Any:
    if operation is operator.mul:
        return joined(_carried(limb * number for limb in limbs))
    rest = 0
    for limb in reversed(limbs):
        rest = ((rest << LIMB) + limb) % number
    return rest


def _shifted(operation: Operation, value: Any, count: Any) -> Any:
    """Each whole number of limbs to shift by gets a branch."""
    whole, bits = pinned(count // LIMB), count % LIMB
    limbs = limbs_of(value, _limbs_in(value))
    if operation is operator.lshift:
        return joined([0] * whole + _carried(limb << bits for limb in limbs))
    limbs = limbs[whole:] or [limbs[-1] >> LIMB]
    spills = [(((limb << 1) & _MASK) << (LIMB - 1 - bits)) & _MASK for limb in limbs[1:]]
    return joined([(limb >> bits) | spill for limb, spill in zip(limbs, [*spills, 0], strict=True)])
