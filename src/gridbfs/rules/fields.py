"""The parts of a state, and a loss. Import them from `gridbfs.rules`."""

from collections.abc import Iterable
from typing import Any, Literal

__all__ = ["Cell", "Cells", "Field", "Int", "Lost"]


class Field:
    """One part of a state. `value` is what it holds at the start."""

    value: Any

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(repr, vars(self).values()))})"


class Cell(Field):
    """One piece, as `(row, col)`. It is always on the board; to leave it, set a flag."""

    def __init__(self, cell: tuple[int, int]) -> None:
        self.value = cell


class Cells(Field):
    """Like pieces. They may share a cell and may become fewer, but never more.

    `step` gets them as a sorted tuple, and may return them in any order.
    """

    def __init__(self, cells: Iterable[tuple[int, int]]) -> None:
        self.value = tuple(cells) if isinstance(cells, Iterable) else cells


class Int(Field):
    """A whole number from 0 up to `below`, which may be of any size.

    `better="more"` or `"less"`, on one field at most, is a promise: whatever wins from a state also
    wins, at the same cost, with a better value. `solve` then skips many states.
    """

    def __init__(
        self, value: int, below: int, better: Literal["more", "less"] | None = None
    ) -> None:
        self.value = value
        self.below = below
        self.better = better


class Lost:
    """What `step` returns for a move that loses. `play` and the pictures give the reason."""

    __slots__ = ("reason",)

    def __init__(self, reason: str = "the move loses") -> None:
        self.reason = reason

    def __repr__(self) -> str:
        return f"Lost({self.reason!r})"
