"""A packed state as unknowns for the user's code, and what that returns as a packed state."""

from collections.abc import Iterator, Sequence
from operator import index
from typing import Any, NamedTuple

from gridbfs._backends.rules import CELL, CELLS, State, Task
from gridbfs._tracer import program, wide
from gridbfs._tracer.numbers import (
    INTS,
    Int,
    added,
    assume,
    computed,
    extreme,
    is_within,
    is_zero,
    settled,
    sum_of,
    weighted_sum,
)
from gridbfs._tracer.program import Sum
from gridbfs._tracer.scalars import as_int
from gridbfs._tracer.trace import Trace
from gridbfs._tracer.unknown import Whole, extent_of

_ROW = 1 << 30  # more than any two columns differ by


class Slot(NamedTuple):
    """Where one number of a state lies, as in pyx/rules/packing.pxd."""

    word: int
    shift: int
    bits: int


class Place(tuple[Int, Int]):
    """A cell. It equals another on one branch, where a tuple would take two."""

    __slots__ = ()

    def __eq__(self, other: Any) -> Any:
        gap = _gap(self, other)
        return tuple.__eq__(self, other) if gap is None else gap == 0

    def __ne__(self, other: Any) -> Any:
        gap = _gap(self, other)
        return tuple.__ne__(self, other) if gap is None else gap != 0

    __hash__ = tuple.__hash__


class Places(tuple[Place, ...]):
    """Like pieces. `in` takes one branch, however many they are."""

    __slots__ = ()

    def __contains__(self, cell: Any) -> bool:
        gaps = [_gap(place, cell) for place in self]
        if any(gap is None for gap in gaps):
            return tuple.__contains__(self, cell)
        return bool(sum(map(is_zero, gaps)))


def _gap(place: Place, other: Any) -> Int:
    """A number that is 0 just if the cells are equal, or None if `other` is no such cell."""
    if type(other) not in (tuple, Place) or len(other) != 2:
        return None
    for part in other:
        if type(part) not in INTS or max(map(abs, extent_of(part))) > _ROW // 2:
            return None
    return weighted_sum(0, (place[0], _ROW), (other[0], -_ROW), (place[1], 1), (other[1], -1))


class Packed:
    """One state in the input registers, from `first_word` on."""

    def __init__(
        self, trace: Trace, task: Task, layout: Sequence[Sequence[Slot]], first_word: int
    ) -> None:
        self._trace, self._task, self._layout, self._first_word = trace, task, layout, first_word
        self._col_bits = (task.cols - 1).bit_length()
        self._state: State = ()

    def unknowns(self, sample: State) -> State:
        parts = zip(self._task.fields, self._layout, sample, strict=True)
        self._state = tuple(self._read(*field, slots, value) for field, slots, value in parts)
        return self._state

    def _read(self, kind: int, size: int, slots: Sequence[Slot], value: Any) -> Any:
        if kind == CELL:
            return self._place(slots[0], value, self._task.rows)
        if kind == CELLS:
            return self._places(slots, value)
        if slots[0].bits < 64:
            return self._bits(slots[0], value, size)
        if size.bit_length() > wide.MOST_BITS:
            self._trace.break_off(f"a field has over {wide.MOST_BITS:,} bits")
            return value
        limbs = []
        for place, slot in enumerate(_limb_slots(slots, size)):
            lowest = wide.LIMB * place
            below = min(((size - 1) >> lowest) + 1, 1 << wide.LIMB)
            limbs.append(self._bits(slot, (value >> lowest) % (1 << wide.LIMB), below))
        return wide.joined(limbs)

    def _places(self, slots: Sequence[Slot], cells: Sequence[Any]) -> Places:
        """A piece that is gone is in the row below the board, and so sorts last."""
        rows, count = self._task.rows, len(cells)
        places = [
            self._place(slot, cell, rows + 1)
            for slot, cell in zip(slots, [*cells, (rows, 0)], strict=False)
        ]
        for row, _ in places[max(0, count - 1) :]:  # the last that is here, and the first gone
            is_within(row, rows, rows)
        for row, _ in places[:count]:
            assume(row, 0, rows - 1)
        return Places(places[:count])

    def _place(self, slot: Slot, cell: tuple[int, int], rows: int) -> Place:
        word, shift, bits = slot
        row = self._bits(Slot(word, shift + self._col_bits, bits - self._col_bits), cell[0], rows)
        return Place((row, self._bits(Slot(word, shift, self._col_bits), cell[1], self._task.cols)))

    def _bits(self, slot: Slot, sample: int, below: int) -> Int:
        if self._trace.is_over:
            return sample
        code, register = self._trace.program, self._first_word + slot.word
        if slot.shift:
            register = code.register(program.RIGHT, register, code.register_of((), slot.shift))
        register = code.register(program.AND, register, code.register_of((), (1 << slot.bits) - 1))
        return computed(self._trace, register, sample, 0, below - 1)

    def words_of(self, after: State, width: int) -> list[Sum]:
        """Each word of the next state, as this one's plus what changed. Guards check each range."""
        words: list[Sum] = [(((word, 1),), 0) for word in range(width)]
        parts = zip(self._task.fields, self._layout, self._state, after, strict=True)
        for field, slots, old, new in parts:
            for slot, before, now in () if new is old else self._changes(*field, slots, old, new):
                terms, offset = words[slot.word]
                for value, factor in ((now, 1 << slot.shift), (before, -1 << slot.shift)):
                    more, number = sum_of(settled(value))
                    terms, offset = added(terms, more, factor), offset + factor * number
                words[slot.word] = terms, offset
        return words

    def _changes(
        self, kind: int, size: int, slots: Sequence[Slot], old: Any, new: Any
    ) -> Iterator[tuple[Slot, Int, Int]]:
        if kind == CELL:
            (word, shift, bits), (row, col) = slots[0], self._on_board(new)
            yield Slot(word, shift + self._col_bits, bits), old[0], row
            yield slots[0], old[1], col
        elif kind == CELLS:
            yield from self._moved(slots, old, list(new))
        elif slots[0].bits < 64:
            yield slots[0], old, narrow(new, size)
        else:
            slots = _limb_slots(slots, size)
            limbs = (wide.low_limbs(each, len(slots)) for each in (old, fitted(new, size)))
            yield from zip(slots, *limbs, strict=True)

    def _on_board(self, cell: Any) -> tuple[Int, Int]:
        row, col = cell
        return narrow(row, self._task.rows), narrow(col, self._task.cols)

    def _moved(
        self, slots: Sequence[Slot], old: Places, new: list[Any]
    ) -> Iterator[tuple[Slot, Int, Int]]:
        """Those that stayed are in order. Each other is sorted in among them, with no branch."""
        if len(new) > len(slots):
            raise ValueError("too many pieces")
        before = {id(place): (place[0] << self._col_bits) + place[1] for place in old}
        returned = {id(cell) for cell in new}
        stayed = {key: number for key, number in before.items() if key in returned}
        numbers = list(stayed.values())
        for cell in new:
            if stayed.pop(id(cell), None) is None:
                row, col = self._on_board(cell)
                number = (row << self._col_bits) + col
                for place, other in enumerate(numbers):
                    numbers[place], number = (extreme(end, other, number) for end in (min, max))
                numbers.append(number)
        gone = [self._task.rows << self._col_bits] * len(slots)
        return zip(slots, [*before.values(), *gone], numbers + gone, strict=False)


def fitted(value: Any, below: int) -> Any:
    """The value as an int, known or not, under a guard that it is from 0 up to `below`."""
    value = as_int(value)
    if not isinstance(value, Whole):
        value = index(value)
    if not is_within(value, 0, below - 1):
        raise ValueError("a value is outside its field")
    return value


def narrow(value: Any, below: int) -> Int:
    """The same, where `below` fits a register."""
    value = fitted(value, below)
    if type(value) is not wide.Wide:
        return value
    low, high = wide.low_limbs(value, 2)
    return low + ((high & (program.LARGEST >> wide.LIMB)) << wide.LIMB)


def _limb_slots(slots: Sequence[Slot], below: int) -> list[Slot]:
    halves = [Slot(slot.word, shift, wide.LIMB) for slot in slots for shift in (0, wide.LIMB)]
    return halves[: -(-(below - 1).bit_length() // wide.LIMB)]
