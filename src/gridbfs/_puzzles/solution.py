"""What `solve` returns."""

from typing import TYPE_CHECKING, Any

from gridbfs._board.model import Cell
from gridbfs._puzzles import notebook

if TYPE_CHECKING:
    from gridbfs._puzzles.base import Puzzle


class Solution:
    """A shortest solution. It is always truthy, also when it has no moves."""

    __slots__ = ("_moves", "_path", "_puzzle")
    _path: tuple[Cell, ...]

    def __init__(self, puzzle: "Puzzle", moves: str) -> None:
        self._puzzle = puzzle
        self._moves = moves

    @property
    def puzzle(self) -> "Puzzle":
        return self._puzzle

    @property
    def moves(self) -> str:
        """The letters D, L, R and U."""
        return self._moves

    @property
    def length(self) -> int:
        """The number of moves, never of cells."""
        return len(self._moves)

    @property
    def path(self) -> tuple[Cell, ...]:
        """Wall break: every (row, col) of the route, both ends included."""
        if not hasattr(self, "_path"):
            flat = self.path_array.cast("B").cast("i")
            self._path = tuple(zip(flat[0::2].tolist(), flat[1::2].tolist(), strict=True))
        return self._path

    @property
    def path_array(self) -> memoryview:
        """Wall break: `path` as an int32 buffer of shape (length + 1, 2), for `numpy.asarray`."""
        return self._puzzle._trace(self._moves)

    @property
    def broken(self) -> tuple[Cell, ...]:
        """Wall break: the walls that the route enters, in order."""
        return self._puzzle._walls_on(self._moves)

    def __repr__(self) -> str:
        moves = self._moves if len(self._moves) <= 60 else self._moves[:57] + "..."
        return f"Solution(length={self.length}, moves={moves!r})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Solution):
            return NotImplemented
        return self._moves == other._moves and self._puzzle == other._puzzle

    def __hash__(self) -> int:
        return hash((self._puzzle, self._moves))

    def __reduce__(self) -> tuple[Any, ...]:
        return Solution, (self._puzzle, self._moves)

    def _repr_svg_(self) -> str:
        return notebook.draw(self._puzzle, self._moves)
