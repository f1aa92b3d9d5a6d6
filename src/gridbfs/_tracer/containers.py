"""The user's lists, arrays, dicts and sets, for unknown keys. Each is a table in the kernel."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import reduce
from itertools import chain
from math import prod
from typing import Any

from gridbfs._tracer.board import Letter
from gridbfs._tracer.numbers import INTS, Int, Number, is_within, settled
from gridbfs._tracer.scalars import Scalar, as_int
from gridbfs._tracer.shelf import Shelf
from gridbfs._tracer.states import Place
from gridbfs._tracer.tables import Table, is_numbers
from gridbfs._tracer.unknown import Unknown, by_pinning, pinned, sample_of

_READERS = {  # the members that change nothing
    *("copy", "count", "index", "get", "items", "keys", "values"),
    *("union", "intersection", "difference", "isdisjoint", "issubset", "issuperset"),
    *("shape", "size", "ndim", "dtype", "item", "tolist", "all", "any", "sum", "__array__"),
}
_MOST_KEYS = 1 << 22  # in the box around a dict's or a set's keys
_MISSING = object()


class Container(Unknown):
    """What is not followed goes to the real one, unless it might change it."""

    __slots__ = ("_shelf", "_stand_in")

    def __init__(self, shelf: Shelf, stand_in: Callable[[Any], Any], real: Any) -> None:
        self._shelf, self._stand_in, self.sample = shelf, stand_in, real

    def pinned(self) -> Any:
        return self.sample

    def __getattr__(self, name: str) -> Any:
        if name not in _READERS and hasattr(self.sample, name):
            self._shelf.trace.break_off(f"it uses .{name} of a table")
            raise TypeError(name)
        return super().__getattr__(name)

    def __contains__(self, key: Any) -> bool:
        if type(key) is Letter and type(self.sample) in (set, frozenset, dict):
            return key.is_among(self.sample)
        found = self._found(key, has_values=False)
        return pinned(key) in self.pinned() if found is NotImplemented else found is not _MISSING

    def _found(self, key: Any, has_values: bool) -> Any:
        """The value for a key of numbers, or _MISSING. NotImplemented if no table can tell."""
        numbers: list[Int] = []
        real, pattern = self.pinned(), _pattern_of(key, numbers)
        if pattern is _MISSING or Number not in map(type, numbers) or hasattr(real, "ndim"):
            return NotImplemented
        name = id(real), pattern, has_values
        box = self._shelf.table(name, 8 * len(real), lambda: _Box(real, pattern, has_values))
        if box is None or not box.is_usable:
            return NotImplemented
        if (place := box.place_of(numbers)) is None:
            return _MISSING
        table = self._shelf.table((name, Table), box.size, lambda: box.table(self._shelf))
        return NotImplemented if table is None else table.at(place, self._stand_in)


class Dict(Container):
    __slots__ = ()

    def __getitem__(self, key: Any) -> Any:
        found = self._found(key, has_values=True)
        if found is _MISSING:
            raise KeyError(key)
        return self._stand_in(self.sample[pinned(key)]) if found is NotImplemented else found

    def get(self, key: Any, default: Any = None, /) -> Any:
        try:
            return self[key]
        except KeyError:
            return default


class Nest(Container):
    """A list, a tuple or an array. Rows of one length are one table, so `rows[y]` is a Nest too."""

    __slots__ = ("_keys", "_shape", "_whole")

    def __init__(self, shelf: Shelf, stand_in: Callable[[Any], Any], real: Any) -> None:
        super().__init__(shelf, stand_in, real)
        self._whole, self._shape = real, _shape_of(real)
        self._keys: tuple[Int, ...] = ()

    def pinned(self) -> Any:
        for key in self._keys:
            pinned(key)
        return self.sample

    def __len__(self) -> int:
        return self._shape[len(self._keys)]

    def __getitem__(self, key: Any) -> Any:
        is_array = hasattr(self._whole, "ndim")
        given = key if is_array and isinstance(key, tuple) else (key,)
        keys = [settled(as_int(each)) for each in given]
        is_known = Number not in map(type, (*self._keys, *keys))
        fits = 0 < len(keys) <= len(self._shape) - len(self._keys)
        if not fits or not {int, Number}.issuperset(map(type, keys)) or (is_known and not is_array):
            item = self.pinned()[pinned(key)]
            return item if is_array or type(key) is slice else self._stand_in(item)
        part = reduce(Nest._part_at, keys, self)
        return part if len(self._keys) + len(keys) < len(self._shape) else Nest._item(part)

    def _part_at(self, key: Int) -> "Nest":
        count = len(self)
        if not is_within(key, 0, count - 1):
            if not is_within(key, -count, -1):
                raise IndexError("index out of range")
            key += count
        part = object.__new__(Nest)
        Container.__init__(part, self._shelf, self._stand_in, self.sample[sample_of(key)])
        part._whole, part._shape, part._keys = self._whole, self._shape, (*self._keys, key)
        return part

    def _item(self) -> Any:
        place, whole = 0, self._whole
        for key, count in zip(self._keys, self._shape, strict=True):
            place = place * count + key
        table = None
        if type(place := settled(place)) is Number:
            table = self._shelf.table(id(whole), prod(self._shape), self._table)
        if not hasattr(whole, "ndim"):
            return table.at(place, self._stand_in) if table else self._stand_in(self.pinned())
        value = table.at(place, lambda value: value) if table else None
        return Scalar(value, whole.dtype.type) if type(value) is Number else self.sample

    def _table(self) -> Table:
        values = self._whole
        if hasattr(values, "ndim"):
            return Table(self._shelf.trace.program, values.ravel().tolist())
        for _ in self._shape[1:]:
            values = list(chain.from_iterable(values))
        return Table(self._shelf.trace.program, values)


by_pinning(Container, len, iter, reversed)
Mapping.register(Dict)  # for `match`
Sequence.register(Nest)


def _shape_of(nest: Any) -> tuple[int, ...]:
    if hasattr(nest, "ndim"):
        return tuple(nest.shape)
    shape, rows = [len(nest)], nest
    while len(kinds := set(map(type, rows))) == 1 and kinds <= {list, tuple, str}:
        if len(set(map(len, rows))) > 1 or len(rows[0]) < 2 or is_numbers(rows[0]) or shape[3:]:
            break
        shape.append(len(rows[0]))
        if kinds == {str} or type(rows[0][0]) not in (list, tuple, str):
            break
        rows = list(chain.from_iterable(rows))
    return tuple(shape)


def _pattern_of(key: Any, numbers: list[Int]) -> Hashable:
    """A key without its ints, which go to `numbers`. _MISSING if it may equal keys of any kind."""
    if type(key := settled(as_int(key))) in INTS:
        numbers.append(key)
        return int
    if key is None or type(sample_of(key)) is str:
        text: Hashable = pinned(key)
        return text
    if type(key) is Place or type(key).__eq__ is tuple.__eq__:  # type: ignore[comparison-overlap]
        parts = tuple(_pattern_of(part, numbers) for part in key)
        return _MISSING if _MISSING in parts else parts
    return _MISSING


class _Box:
    """The keys of one pattern, as the places of a table that spans them all."""

    def __init__(self, real: Any, pattern: Hashable, has_values: bool) -> None:
        self._entries: dict[tuple[int, ...], Any] = {}
        self.is_usable = True
        for key in real:
            numbers: list[int] = []
            if (found := _pattern_of(key, numbers)) == pattern:
                self._entries[tuple(numbers)] = real[key] if has_values else True
            self.is_usable &= found is not _MISSING
        self._spans = [(min(each), max(each)) for each in zip(*self._entries, strict=True)]
        self.size = prod(high - low + 1 for low, high in self._spans)
        self.is_usable &= self.size <= _MOST_KEYS

    def place_of(self, numbers: Sequence[Int]) -> Int:
        """None outside the box."""
        place = 0
        for number, (low, high) in zip(numbers, self._spans, strict=False):
            if not is_within(number, low, high):
                return None
            place = place * (high - low + 1) + (number - low)
        return place if self._entries else None

    def table(self, shelf: Shelf) -> Table:
        values = [_MISSING] * self.size
        for numbers, value in self._entries.items():
            values[self.place_of(numbers)] = value
        return Table(shelf.trace.program, values)
