"""The quick reader, for clean text with a size line. It gives None for anything else."""

from typing import TYPE_CHECKING, Protocol

from gridbfs._backends import AT_START, Twins


class Reader(Protocol):
    def read_cells(
        self, source: object, letters: bytes, needed: bytes
    ) -> tuple[int, int, bytes] | None:
        """Rows, columns and cells, if they are all among `letters` and hold each `needed` one."""

    def read_walls(self, source: object) -> tuple[int, int, bytes, int | None] | None:
        """For 0s and 1s: rows, columns, bits, and the size line's third number."""


READERS = Twins[Reader]("reader")
quick_reader = READERS[AT_START]

if TYPE_CHECKING:  # mypy holds the twins to the interface
    from gridbfs._backends import native
    from gridbfs._backends.python import reader

    _: list[Reader] = [native.reader, reader]
