"""Unknown ints of up to 63 bits.

A number is a sum of registers times constants, so work with constants needs no instruction. The
trace knows each sum's bounds. They decide most comparisons at once, and they prove that nothing
overflows: a result that might is left to `wide.py`.
"""

import operator
from typing import Any

from gridbfs._tracer import program, scalars, wide
from gridbfs._tracer.program import LARGEST, Sum, Terms
from gridbfs._tracer.trace import Trace
from gridbfs._tracer.unknown import (
    EQUALITIES,
    ORDERINGS,
    Operation,
    Whole,
    extent_of,
    pinned,
    sample_of,
)

Int = Any  # an int or a Number


class Number(Whole):
    __slots__ = ("offset", "terms", "trace")

    def __init__(self, trace: Trace, terms: Terms, offset: int, sample: int) -> None:
        self.trace, self.terms, self.offset, self.sample = trace, terms, offset, sample

    def extent(self) -> tuple[int, int]:
        if self.trace.is_over:
            return self.sample, self.sample
        low, high = self.trace.bounds[self.terms]
        return low + self.offset, high + self.offset

    def pinned(self) -> Any:
        if settled(self) is self:
            self.trace.switch(self.terms, self.sample - self.offset)
        return self.sample

    def applied(self, operation: Operation, a: Any, b: Any) -> Any:
        a, b = settled(a), settled(b)
        if type(a) is not Number and type(b) is not Number:
            return operation(a, b)
        if type(a) not in INTS or type(b) not in INTS:
            return _mixed(operation, a, b)
        if (rule := _RULES.get(operation)) is None:
            return operation(pinned(a), pinned(b))
        result = rule(operation, a, b)
        return wide.applied(operation, a, b) if result is _TOO_LARGE else result

    def __neg__(self) -> Any:
        return self.applied(operator.sub, 0, self)

    def __invert__(self) -> Any:
        return self.applied(operator.sub, -1, self)

    def __abs__(self) -> Any:
        result = extreme(max, self, -self)
        assume(result, 0, LARGEST)
        return result


INTS = frozenset([int, bool, Number])
_TOO_LARGE = object()


def settled(value: Any) -> Any:
    """A number that can have only one value is that value."""
    if type(value) is Number:
        low, high = value.extent()
        if low == high:
            return low
    return value


def sum_of(value: Int) -> Sum:
    return (value.terms, value.offset) if type(value) is Number else ((), value)


def is_within(value: Any, low: int, high: int) -> bool:
    value = settled(value)
    if type(value) is not Number:
        return bool(low <= value <= high)
    offset = value.offset
    return value.trace.guard(value.terms, value.sample - offset, low - offset, high - offset)


def assume(value: Int, low: int, high: int) -> None:
    """Note bounds that the decisions so far have proved, in some way that a trace cannot see."""
    if type(value) is Number:
        value.trace.learn(value.terms, low - value.offset, high - value.offset)


def computed(trace: Trace, register: int, sample: int, low: int, high: int) -> Int:
    """The number in a register."""
    if low == high or not trace.has_room():
        return sample
    terms = ((register, 1),)
    trace.learn(terms, low, high)
    return Number(trace, terms, 0, sample)


def is_zero(value: Int) -> Int:
    """1 or 0, with no branch."""
    low, high = extent_of(value)
    if low == high or not low <= 0 <= high:
        return int(low == 0)
    code = value.trace.program
    register = code.register(program.EQUAL, code.register_of(value.terms), k=-value.offset)
    return computed(value.trace, register, int(value.sample == 0), 0, 1)


def extreme(choose: Operation, a: Int, b: Int) -> Int:
    """`min` or `max`, with no branch."""
    a, b = settled(a), settled(b)
    (a_low, a_high), (b_low, b_high) = extent_of(a), extent_of(b)
    if a_high <= b_low or b_high <= a_low:
        return a if (a_high <= b_low) == (choose is min) else b
    return _instruction(choose, a, b, choose(a_low, b_low), choose(a_high, b_high))


def weighted_sum(offset: int, *parts: tuple[Int, int]) -> Int:
    """`offset` plus each value times its factor, in one quick step. It must be known to fit."""
    terms: Terms = ()
    low = high = total = 0  # of the terms
    for value, factor in parts:
        if type(value := settled(value)) is not Number:
            offset += factor * value
            continue
        trace, terms = value.trace, added(terms, value.terms, factor)
        least, most = trace.bounds[value.terms][:: 1 if factor > 0 else -1]
        low, high = low + factor * least, high + factor * most
        total += factor * (value.sample - value.offset)
        offset += factor * value.offset
    if not terms:
        return offset
    trace.learn(terms, low, high)
    return Number(trace, terms, offset, total + offset)


def added(terms: Terms, more: Terms, times: int) -> Terms:
    factors = dict(terms)
    for register, factor in more:
        factors[register] = factors.get(register, 0) + times * factor
    return tuple(sorted(term for term in factors.items() if term[1]))


# Each rule takes ints, of which one at least is a Number that is not settled.


def _add(operation: Operation, a: Int, b: Int) -> Any:
    sign = 1 if operation is operator.add else -1
    (a_low, a_high), (b_low, b_high) = extent_of(a), extent_of(b)
    low, high = (a_low + b_low, a_high + b_high) if sign > 0 else (a_low - b_high, a_high - b_low)
    if low < -LARGEST or high > LARGEST:
        return _TOO_LARGE
    if type(b) is not Number:
        return Number(a.trace, a.terms, a.offset + sign * b, a.sample + sign * b)
    terms, offset = sum_of(a)
    terms, offset = added(terms, b.terms, sign), offset + sign * b.offset
    if not terms:
        return offset
    b.trace.learn(terms, low - offset, high - offset)
    return Number(b.trace, terms, offset, sample_of(a) + sign * b.sample)


def _multiply(operation: Operation, a: Int, b: Int) -> Any:
    low, high = _corners(operation, a, b)
    if type(a) is not Number:
        a, b = b, a
    if type(b) is Number or low == high or low < -LARGEST or high > LARGEST:
        return _instruction(operation, a, b, low, high)
    terms, offset = added((), a.terms, b), a.offset * b
    a.trace.learn(terms, low - offset, high - offset)
    return Number(a.trace, terms, offset, a.sample * b)


def _divide(operation: Operation, a: Int, b: Int) -> Any:
    """The guards come first, so that a ZeroDivisionError too is on a branch of its own."""
    if b <= 0:
        return operation(-a, -b) if b else operation(1, 0)
    if type(b := settled(b)) is not Number and b.bit_count() == 1:
        return a >> (b.bit_length() - 1)
    return _instruction(operation, a, b, *_corners(operation, a, b))


def _modulo(operation: Operation, a: Int, b: Int) -> Any:
    if b <= 0:
        return -operation(-a, -b) if b else operation(1, 0)
    if type(b := settled(b)) is not Number and b.bit_count() == 1:
        return a & (b - 1)
    return _instruction(operation, a, b, 0, extent_of(b)[1] - 1)


def _power(operation: Operation, a: Int, b: Int) -> Any:
    if type(b) is int and b == 2:
        return a * a
    if type(a) is int and a == 2 and b >= 0:
        return 1 << b
    return operation(pinned(a), pinned(b))


def _shift(operation: Operation, a: Int, count: Int) -> Any:
    if count < 0:
        return operation(0, -1)
    if operation is operator.lshift and extent_of(count)[1] > 62:
        return _TOO_LARGE
    if type(count := settled(count)) is not Number and (operation is operator.lshift or not count):
        return a * (1 << count)
    return _instruction(operation, a, count, *_corners(operation, a, count))


def _bitwise(operation: Operation, a: Int, b: Int) -> Any:
    if type(a) is not Number:
        a, b = b, a
    (a_low, a_high), (b_low, b_high) = extent_of(a), extent_of(b)
    ones = (1 << max(a_high, b_high, -1 - a_low, -1 - b_low).bit_length()) - 1
    low, high = 0 if a_low >= 0 and b_low >= 0 else ~ones, ones
    if operation is not operator.and_:
        return a if b_low == b_high == 0 else _instruction(operation, a, b, low, high)
    if a_low >= 0 and type(b) is not Number and not (-1 - b) & ((1 << a_high.bit_length()) - 1):
        return a  # the mask keeps every bit
    if highs := [most for least, most in ((a_low, a_high), (b_low, b_high)) if least >= 0]:
        low, high = 0, min(highs)
    return _instruction(operation, a, b, low, high)


def _compare(operation: Operation, a: Int, b: Int) -> Any:
    if type(b) is Number:
        a, b = settled(a - b), 0
        if type(a) is not Number:
            return operation(a, 0)
    if operation in EQUALITIES:
        return is_within(a, b, b) == (operation is operator.eq)
    is_below = is_within(a, -LARGEST, b - (operation in (operator.lt, operator.ge)))
    return is_below == (operation in (operator.lt, operator.le))


def _corners(operation: Operation, a: Int, b: Int) -> tuple[int, int]:
    """The bounds of an operation that only rises, or only falls, with each operand."""
    results = [operation(x, y) for x in extent_of(a) for y in extent_of(b)]
    return min(results), max(results)


def _instruction(operation: Operation, a: Int, b: Int, low: int, high: int) -> Any:
    if low == high or Number not in (type(a), type(b)):
        return operation(sample_of(a), sample_of(b))
    if max(map(abs, (low, high, *extent_of(a), *extent_of(b)))) > LARGEST:
        return _TOO_LARGE
    trace = (a if type(a) is Number else b).trace
    operands = trace.program.register_of(*sum_of(a)), trace.program.register_of(*sum_of(b))
    register = trace.program.register(_INSTRUCTIONS[operation], *operands)
    return computed(trace, register, operation(sample_of(a), sample_of(b)), low, high)


def _mixed(operation: Operation, a: Any, b: Any) -> Any:
    """A Number, and something that is no int."""
    other = b if type(a) is Number else a
    if type(other) is wide.Wide:
        return wide.applied(operation, a, b)
    if scalars.is_integer(other):
        return scalars.applied(operation, a, b)
    if operation in EQUALITIES and (other is None or type(sample_of(other)) in (str, tuple)):
        return operation is operator.ne
    if operation in ORDERINGS and type(other) is float:  # such as infinity
        low, high = _corners(operation, a, b)
        if low == high:
            return low
    return operation(pinned(a), pinned(b))


_INSTRUCTIONS: dict[Operation, int] = {
    operator.mul: program.TIMES,
    operator.floordiv: program.DIVIDE,
    operator.mod: program.MODULO,
    operator.and_: program.AND,
    operator.or_: program.OR,
    operator.xor: program.XOR,
    operator.lshift: program.LEFT,
    operator.rshift: program.RIGHT,
    min: program.MIN,
    max: program.MAX,
}
_RULES: dict[Operation, Operation] = {
    operator.add: _add,
    operator.sub: _add,
    operator.mul: _multiply,
    operator.floordiv: _divide,
    operator.mod: _modulo,
    divmod: lambda _, a, b: (a // b, a % b),
    operator.pow: _power,
    operator.lshift: _shift,
    operator.rshift: _shift,
    **dict.fromkeys([operator.and_, operator.or_, operator.xor], _bitwise),
    **dict.fromkeys(ORDERINGS | EQUALITIES, _compare),
}
