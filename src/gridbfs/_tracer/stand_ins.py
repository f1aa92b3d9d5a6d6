"""A twin of the puzzle to trace on. Its grid, tables and helpers all take unknowns."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from types import CellType, CodeType, FunctionType, MethodType
from typing import Any, NamedTuple

from gridbfs._tracer.board import Board
from gridbfs._tracer.builtins import BUILTINS
from gridbfs._tracer.containers import Container, Dict, Nest
from gridbfs._tracer.shelf import Shelf
from gridbfs._tracer.tables import is_numbers

_SHORT = 8  # a list of up to so many plain items is left as it is: each place gets a branch
_PLAIN = (int, bool, float, str, type(None))


class Subject(NamedTuple):
    """The puzzle to trace, with what only `gridbfs.rules` knows of it."""

    puzzle: Any
    attributes: Mapping[str, Any]
    lines: Sequence[Sequence[Any]]
    """Its grid's rows."""
    lost: type


class StandIns:
    def __init__(self, shelf: Shelf, subject: Subject) -> None:
        self._shelf, puzzle = shelf, subject.puzzle
        self._made: dict[int, tuple[Any, Any]] = {}  # by id, with the value, which keeps that id
        self._made[id(puzzle.grid)] = puzzle.grid, Board(shelf, puzzle.grid, subject.lines)
        members: dict[str, Any] = {}
        for cls in reversed(type(puzzle).__mro__):
            if cls.__module__ not in ("builtins", "gridbfs", "gridbfs.rules"):
                members.update(vars(cls))
        methods = [member for member in members.values() if type(member) is FunctionType]
        self._modules = {id(method.__globals__) for method in methods}
        self.twin: Any = object.__new__(type(puzzle))
        self._made[id(puzzle)] = puzzle, self.twin
        for name, member in members.items():
            if not name.startswith("__") and (stand_in := self.of(member)) is not member:
                is_method = type(member) is FunctionType
                vars(self.twin)[name] = MethodType(stand_in, self.twin) if is_method else stand_in
        for name, value in subject.attributes.items():
            object.__setattr__(self.twin, name, self.of(value))

    def of(self, value: Any) -> Any:
        if type(value) in _PLAIN or is_numbers(value):
            return value
        if id(value) not in self._made:
            self._made[id(value)] = value, value  # for a function that names itself
            self._made[id(value)] = value, self._make(value)
        return self._made[id(value)][1]

    def _make(self, value: Any) -> Any:
        kind = type(value)
        if kind is dict:
            return Dict(self._shelf, self.of, value)
        if kind in (set, frozenset):
            return Container(self._shelf, self.of, value)
        if _is_array(value) or (kind in (list, tuple) and not _is_short(value)):
            return Nest(self._shelf, self.of, value)
        if kind is FunctionType and id(value.__globals__) in self._modules:
            return self._function(value)
        if kind is MethodType and self.of(value.__self__) is self.twin:
            return MethodType(self.of(value.__func__), self.twin)
        return value

    def _function(self, real: FunctionType) -> FunctionType:
        """The same code, with stand-ins for the globals and the enclosed values that it names."""
        names = dict(real.__globals__)
        for name in set(_names_in(real.__code__)):
            if name in names:
                names[name] = self.of(names[name])
            elif name in BUILTINS:
                names[name] = BUILTINS[name]
        cells = tuple(map(self._cell, real.__closure__ or ()))
        function = FunctionType(real.__code__, names, real.__name__, real.__defaults__, cells)
        function.__kwdefaults__, function.__dict__ = real.__kwdefaults__, real.__dict__
        return function

    def _cell(self, real: CellType) -> CellType:
        return real if real == CellType() else CellType(self.of(real.cell_contents))


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if type(constant) is CodeType:
            yield from _names_in(constant)


def _is_short(items: Any) -> bool:
    return len(items) <= _SHORT and all(type(item) in _PLAIN or is_numbers(item) for item in items)


def _is_array(value: Any) -> bool:
    """A plain NumPy array, whose items `tolist` keeps exactly."""
    if type(value) is not getattr(sys.modules.get("numpy"), "ndarray", None) or not value.ndim:
        return False
    return bool(value.dtype.kind in "biuU" or value.dtype.char in "efd")
