"""A flat list of values, which the kernel reads at an unknown place."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

from gridbfs._tracer.numbers import Number, computed
from gridbfs._tracer.program import LARGEST, Program
from gridbfs._tracer.unknown import pinned

ENTRY_BYTES = 120  # at the most, while a table is built
_LONGEST_TUPLE = 4
_NUMBER = -1  # in place of a tuple's length


class Column:
    """Numbers."""

    def __init__(self, program: Program, numbers: Sequence[int], high: int | None = None) -> None:
        self._numbers = numbers
        self._low, self._high = (min(numbers), max(numbers)) if high is None else (0, high)
        self._operation, self._first = program.add_table(numbers)

    def at(self, place: Any) -> Any:
        """`place` must be known to be in the table."""
        if type(place) is not Number:
            return self._numbers[place]
        program, first = place.trace.program, self._first + place.offset
        register = program.register(self._operation, program.register_of(place.terms), k=first)
        return computed(place.trace, register, self._numbers[place.sample], self._low, self._high)


class Table:
    """Any values. Ints, and short tuples of them, stay unknown. Each other value gets a branch."""

    def __init__(self, program: Program, values: Sequence[Any]) -> None:
        self._values = values
        numbers = [value if type(value) is int else 0 for value in values]
        plain = int if max(max(numbers), -min(numbers)) <= LARGEST else None
        others = {id(value): value for value in values if type(value) is not plain}
        forms: dict[Hashable, int] = {_NUMBER: 0}
        codes = {
            key: forms.setdefault(_form_of(value), len(forms)) for key, value in others.items()
        }
        self._forms = None
        if others:
            self._forms = Column(program, [codes.get(id(value), 0) for value in values])
        columns, longest = [numbers], max(form for form in forms if type(form) is int)
        if longest > 0 or not plain:
            columns = [[_part(value, part) for value in values] for part in range(max(1, longest))]
        self._columns = [Column(program, column) for column in columns]

    def at(self, place: Any, for_other: Callable[[Any], Any]) -> Any:
        """`for_other` gives what to return for a value that is known."""
        if self._forms is None:
            return self._columns[0].at(place)
        pinned(self._forms.at(place))
        value = self._values[place.sample if type(place) is Number else place]
        if type(length := _form_of(value)) is not int:
            return for_other(value)
        parts = tuple(column.at(place) for column in self._columns[: abs(length)])
        return parts[0] if length == _NUMBER else parts


def is_numbers(value: Any) -> bool:
    """Whether it is a short tuple of ints, such as a cell."""
    return type(value) is tuple and len(value) <= _LONGEST_TUPLE and all(map(_is_number, value))


def _is_number(value: Any) -> bool:
    return type(value) is int and -LARGEST <= value <= LARGEST


def _form_of(value: Any) -> Hashable:
    """Values of one form differ only in their numbers."""
    if _is_number(value):
        return _NUMBER
    if is_numbers(value):
        return len(value)
    return repr(value) if type(value) in (str, float) else (id(value),)


def _part(value: Any, part: int) -> Any:
    """One of its numbers, or 0 if it has not so many."""
    numbers = (value,) if _is_number(value) else value if is_numbers(value) else ()
    return numbers[part] if part < len(numbers) else 0
