"""What each back end supplies.

`cells` is the judges' letters, row after row, and `bits` is a packed wall board. A cell is a flat
index, `row * cols + col`. `limit` caps the moves and `memory` the bytes. The puzzles have checked
every argument. A solver returns the alphabetically first shortest moves, or None.
"""

from collections.abc import Sequence
from typing import Protocol

Counts = tuple[int | None, int, int, int]  # length, solutions, states, dead states
Placement = tuple[int, int, int]  # length, the first piece's cell, the second's


class Backend(Protocol):
    def read_cells(self, text: object, letters: bytes) -> tuple[int, int, bytes] | None:
        """Rows, columns and cells of clean text with a size line; None for anything else."""

    def read_walls(self, text: object) -> tuple[int, int, bytes, int | None] | None:
        """The same for a wall board: rows, columns, bits, and the size line's breaks."""

    def solve_coins(
        self, cells: bytes, rows: int, cols: int, limit: int, memory: int
    ) -> str | None: ...

    def solve_marbles(
        self, cells: bytes, rows: int, cols: int, limit: int, memory: int
    ) -> str | None: ...

    def solve_walls(
        self,
        bits: bytes,
        rows: int,
        cols: int,
        breaks: int,
        start: int,
        goal: int,
        limit: int,
        memory: int,
    ) -> str | None: ...

    def wall_distances(
        self, bits: bytes, rows: int, cols: int, breaks: int, sources: Sequence[int], memory: int
    ) -> bytearray:
        """An int32 for each cell."""

    def trace(self, moves: str, row: int, col: int) -> bytes:
        """An int32 row and column for each cell that a walk visits."""

    def analyze_coins(self, cells: bytes, rows: int, cols: int, memory: int) -> Counts: ...

    def analyze_marbles(self, cells: bytes, rows: int, cols: int, memory: int) -> Counts: ...

    def hardest_coins(
        self, cells: bytes, rows: int, cols: int, memory: int
    ) -> Placement | None: ...

    def hardest_marbles(self, cells: bytes, rows: int, cols: int, memory: int) -> Placement | None:
        """Red is the first piece."""
