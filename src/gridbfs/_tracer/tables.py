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
        if set(map(type, values)) == {int} and max(max(values), -min(values)) <= LARGEST:
            self._forms, self._columns = None, [Column(program, values)]
            return
        known: dict[Hashable, int] = {}
        forms = [known.setdefault(_form_of(value), len(known)) for value in values]
        self._forms = Column(program, forms)
        lengths = [form if type(form) is int else 0 for form in known]
        self._columns = [
            Column(
                program, [_part(v, lengths[f], part) for v, f in zip(values, forms, strict=True)]
            )
            for part in range(max(map(abs, lengths)))
        ]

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


def _part(value: Any, length: int, part: int) -> Any:
    return 0 if part >= abs(length) else value if length == _NUMBER else value[part]
