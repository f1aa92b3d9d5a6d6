"""What `solve` returns."""

from typing import TYPE_CHECKING, Any

from gridbfs._board.model import Cell

if TYPE_CHECKING:
    from gridbfs._model.puzzle import Puzzle


class Solution:
    """A shortest or cheapest solution. It is always truthy, also when it has no moves."""

    __module__ = "gridbfs"
    __slots__ = ("_cost", "_moves", "_path", "_puzzle", "_states")
    _cost: float
    _path: tuple[Cell, ...]
    _states: tuple[Any, ...]

    def __init__(self, puzzle: "Puzzle", moves: str) -> None:
        self._puzzle = puzzle
        self._moves = moves

    @property
    def puzzle(self) -> "Puzzle":
        return self._puzzle

    @property
    def moves(self) -> str:
        """The moves' names, with spaces between them if any of the puzzle's names is long."""
        return self._moves

    @property
    def steps(self) -> tuple[str, ...]:
        """The name of each move."""
        return tuple(self._puzzle._names_.split(self._moves))

    @property
    def length(self) -> int:
        """The number of moves, never of cells."""
        return len(self._puzzle._names_.split(self._moves))

    @property
    def cost(self) -> float:
        """The sum of the moves' costs. Where a puzzle has none, it is the length."""
        if not hasattr(self, "_cost"):
            self._cost = self._puzzle._model_().cost(self._moves)
        return self._cost

    @property
    def states(self) -> tuple[Any, ...]:
        """Every state on the way, the start included."""
        if not hasattr(self, "_states"):
            self._states = tuple(turn.state for turn in self._puzzle._model_().turns(self.steps))
        return self._states

    @property
    def path(self) -> tuple[Cell, ...]:
        """For a puzzle with one piece: its (row, col) at the start and after each move."""
        if not hasattr(self, "_path"):
            flat = self.path_array.cast("B").cast("i")
            self._path = tuple(zip(flat[0::2].tolist(), flat[1::2].tolist(), strict=True))
        return self._path

    @property
    def path_array(self) -> memoryview:
        """`path` as an int32 buffer of shape (length + 1, 2), for `numpy.asarray`."""
        return self._puzzle._model_().path(self._moves)

    @property
    def broken(self) -> tuple[Cell, ...]:
        """Wall break: the walls that the route enters, in order."""
        return self._puzzle._model_().broken(self._moves)

    def __repr__(self) -> str:
        moves = self._moves if len(self._moves) <= 60 else self._moves[:57] + "..."
        cost = f" cost={self.cost}," if self._puzzle._model_().has_costs else ""
        return f"Solution(length={self.length},{cost} moves={moves!r})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Solution):
            return NotImplemented
        return self._moves == other._moves and self._puzzle == other._puzzle

    def __hash__(self) -> int:
        return hash((self._puzzle, self._moves))

    def __reduce__(self) -> tuple[Any, ...]:
        return Solution, (self._puzzle, self._moves)

    def _repr_svg_(self) -> str:
        from gridbfs._render.files import svg_of  # upwards, since Jupyter asks the object itself

        return svg_of(self)
