"""Every error that gridbfs raises. Tracebacks and pickles name the public ones by `__module__`."""

from typing import Any


class GridBFSError(Exception):
    """The base of every gridbfs error."""

    __module__ = "gridbfs"

    index: int | None = None
    """In a batch, the place of the board that caused the error, from zero."""

    source: str | None = None
    """The file or the board that caused the error, if it was one of several. It opens the text."""

    def __str__(self) -> str:
        return super().__str__() if self.source is None else f"{self.source}: {super().__str__()}"


class BoardError(GridBFSError, ValueError):
    """A board cannot be read, or breaks its puzzle's rules.

    `line` and `column` count from one. They are None where the cause has no single place.
    """

    __module__ = "gridbfs"

    def __init__(self, cause: str, line: int | None = None, column: int | None = None) -> None:
        if line is not None:
            cause = f"line {line}{'' if column is None else f', column {column}'}: {cause}"
        super().__init__(cause)
        self.line = line
        self.column = column


class SeveralBoardsError(BoardError):
    """A text that should hold one board holds more."""


class RulesError(GridBFSError, ValueError):
    """A class written with `gridbfs.rules` breaks what it declared, such as a field's range."""

    __module__ = "gridbfs"


class SearchLimitError(GridBFSError):
    """A search ran out of memory, so the puzzle may or may not have a solution."""

    __module__ = "gridbfs"


class BackendError(GridBFSError, ValueError):
    """The back end that was asked for is unknown, or is not built."""

    __module__ = "gridbfs"


class GenerationError(GridBFSError):
    """No board of the kind asked for was found. `best` is the nearest puzzle reached, or None."""

    __module__ = "gridbfs"

    def __init__(self, message: str, best: Any = None) -> None:
        super().__init__(message)
        self.best = best


class UsageError(GridBFSError, ValueError):
    """An argument other than the board is wrong."""


class UsageTypeError(UsageError, TypeError):
    """An argument other than the board has the wrong type."""


class NoPathError(GridBFSError, AttributeError):
    """A route was asked of a solution that has none."""


class CancelledError(GridBFSError):
    """A worker thread was told to stop. It never reaches the caller."""


def at_index(error: GridBFSError, index: int) -> GridBFSError:
    """The error, as that of one board in a batch."""
    error.index, error.source = index, f"board at index {index}"
    return error
