"""What the compiler has read from objects that outlive a call, to find out later if any changed.

A program holds copies of the user's tables. Rules may not change what matters, but they may keep a
memo, so an object that is seen to change becomes *volatile*, and is never copied again.
"""

from collections import OrderedDict, deque
from collections.abc import Hashable, Mapping
from contextlib import suppress
from re import Pattern
from types import BuiltinMethodType, ModuleType
from typing import Any

from gridbfs._compiler.domain.pools import is_frozen_dataclass, is_immutable
from gridbfs._compiler.domain.protocols import DICTS, SEQUENCES, SETS
from gridbfs._compiler.signals import Unsupported

TOO_LARGE = "a copy of its table would take too much of max_memory"

_ABSENT = object()
_IMMUTABLE = (str, bytes, int, float, tuple, frozenset, type)
_VOLATILE = "it reads something that the rules change"
_UNWATCHED = "it reads an object whose changes between two boards could not be seen"


class Snapshots:
    def __init__(self) -> None:
        self._containers: dict[int, tuple[Any, Any]] = {}
        self._names: dict[tuple[int, str], tuple[Mapping[str, Any], Any]] = {}
        self._volatile: dict[Hashable, Any] = {}  # each keeps its object, and so its id
        self._changed_once: set[Hashable] = set()
        self.size = self.room = 0
        self.is_strict = False
        """Whether it must see every change, and not only the growth of a memo. That is needed for a
        program that outlives its search, as the user may change anything between two searches."""

    def is_volatile(self, container: Any) -> bool:
        return id(container) in self._volatile

    def make_volatile(self, container: Any) -> None:
        self._volatile[id(container)] = container

    def note(self, container: Any) -> None:
        if id(container) in self._volatile:
            raise Unsupported(_VOLATILE)
        if id(container) in self._containers or isinstance(container, _IMMUTABLE):
            return
        is_copied = self.is_strict and isinstance(container, set | dict)
        size = 100 * len(container) if is_copied else _content_bytes(container)
        if self.size + size > self.room:
            raise Unsupported(TOO_LARGE)
        content = _Copy(container) if is_copied else _content(container)
        if content is not None:
            self._containers[id(container)] = container, content
            self.size += size

    def note_operand(self, operand: Any, is_read_whole: bool) -> None:
        """Note what a library's function is given. It may read all that the operand holds."""
        waiting, seen = [operand], set()
        while waiting:
            self.note(thing := waiting.pop())
            if self.is_strict and id(thing) not in seen:
                seen.add(id(thing))
                if (parts := _parts(thing)) is None:
                    raise Unsupported(_UNWATCHED)
                waiting += parts if is_read_whole else ()

    def read_name(
        self, names: Mapping[str, Any], name: str, default: Any, owner: Any = None
    ) -> Any:
        """A global or an attribute. `owner` is for a mapping that is made afresh each time."""
        key = id(names if owner is None else owner), name
        if key in self._volatile:
            raise Unsupported(_VOLATILE)
        value = names.get(name, _ABSENT)
        self._names.setdefault(key, (names, value))
        return default if value is _ABSENT else value

    def find_changes(self) -> bool:
        """Whether anything has changed since it was read."""
        changed: dict[Hashable, Any] = {
            key: container
            for key, (container, content) in self._containers.items()
            if _has_changed(container, content)
        }
        self._volatile |= changed
        for key, (names, value) in self._names.items():
            if names.get(key[1], _ABSENT) is not value:
                changed[key] = names
                if key in self._changed_once:  # the first change may only have filled a cache
                    self._volatile[key] = names
                self._changed_once.add(key)
        return bool(changed)

    def has_a_name_been_rebound(self) -> bool:
        """Whether a name has lost the value that it had. A cache that is filled late had none."""
        return any(
            value is not None and value is not _ABSENT and names.get(name, _ABSENT) is not value
            for (_, name), (names, value) in self._names.items()
        )

    def forget(self) -> None:
        self._containers.clear()
        self._names.clear()
        self.size = 0


class _Copy(list[Any]):
    """A set's members or a dict's items, in their order."""

    def __init__(self, container: Any) -> None:
        cls: Any = next(cls for cls in (OrderedDict, dict, set) if isinstance(container, cls))
        super().__init__(set.__iter__(container) if cls is set else cls.items(container))


class CellView(Mapping[str, Any]):
    """A real closure's cell, as a mapping with one name."""

    def __init__(self, cell: Any) -> None:
        self._cell = cell

    def __getitem__(self, name: str) -> Any:
        try:
            return self._cell.cell_contents
        except ValueError:
            raise KeyError(name) from None

    def __iter__(self) -> Any:
        return iter(["cell_contents"])

    def __len__(self) -> int:
        return 1


def _parts(thing: Any) -> list[Any] | None:
    """The objects in it that may change, or None if a snapshot would not show all else that may."""
    cls: Any = type(thing)
    if cls is BuiltinMethodType and not isinstance(thing.__self__, ModuleType):
        return [thing.__self__]
    if is_immutable(thing) or cls in (Pattern, slice, object):
        return []
    if cls in DICTS:
        return [*thing, *thing.values()]
    if cls in SEQUENCES | SETS or isinstance(thing, tuple):
        return list(thing)
    if is_frozen_dataclass(cls) and hasattr(thing, "__dict__"):
        return list(vars(thing).values())
    with suppress(TypeError, ValueError):
        if memoryview(thing).format != "O":
            return []
    return None


def _content_bytes(container: Any) -> int:
    for cls in (dict, list, deque):
        if isinstance(container, cls):
            return 8 * cls.__len__(container)  # type: ignore[arg-type]
    try:
        return memoryview(container).nbytes
    except (TypeError, ValueError):
        return 0


def _content(container: Any) -> Any:
    """Enough to show a memo's growth. None for what has no items."""
    if isinstance(container, dict):
        return list(dict.values(container))
    if isinstance(container, set):
        return set.__len__(container)
    for cls in (list, deque):
        if isinstance(container, cls):
            return list(cls.__iter__(container))  # type: ignore[arg-type]
    try:
        return bytes(memoryview(container))
    except (TypeError, ValueError):
        return None


def _has_changed(container: Any, old: Any) -> bool:
    try:
        if type(old) is _Copy:
            return old != _Copy(container)
        return bool(old != (container if type(container) is list else _content(container)))
    except Exception:  # an item was replaced, by one that does not compare with it
        return True
