"""What every puzzle shares, and the small interface that the generic tools are written against."""

from collections.abc import Iterator
from typing import Any, ClassVar, Self

from gridbfs._backends import choose
from gridbfs._board.files import Path, read_file
from gridbfs._board.model import Board, Cell, Legend, board_text
from gridbfs._errors import NoPathError
from gridbfs._limits import memory_limit, move_limit
from gridbfs._puzzles import notebook
from gridbfs._puzzles.play import Replay, Turn, checked_moves
from gridbfs._puzzles.solution import Solution


class Puzzle:
    """A board and the rules to play it by. Immutable, hashable and picklable."""

    __slots__ = ("_cols", "_rows")
    _rows: int
    _cols: int

    # A puzzle supplies these.

    _legend: ClassVar[Legend]
    _rules: ClassVar[str]  # for --help: the goal, the letters and an example

    def __init__(self, board: Any) -> None:
        """Read and validate text, rows or a Board."""
        raise NotImplementedError

    def _board(self) -> Board:
        """The board in the judges' letters, such that `type(self)(self._board()) == self`."""
        raise NotImplementedError

    def _pieces(self) -> list[tuple[str, Cell]]:
        """The role and cell of everything that moves."""
        raise NotImplementedError

    def _step(self, turn: Turn, move: str) -> Turn:
        raise NotImplementedError

    # It may replace these.

    _options: ClassVar[tuple[str, ...]] = ()  # the constructor's keywords
    _is_route: ClassVar[bool] = False  # a solution is one path, and `_trace` gives it

    def _marks(self) -> list[tuple[str, Cell]]:
        """The role and cell of anything to draw that the board's letters do not show."""
        return []

    def _first_turn(self) -> Turn:
        return Turn(tuple(cell for _, cell in self._pieces()))

    def _search(self, backend: str, limit: int, memory: int) -> str | None:
        """The one answer. This search needs only `_step`; a kernel is quicker."""
        from gridbfs._backends.python.turns import solve_by_turns

        return solve_by_turns(self._first_turn(), self._step, limit, memory)

    def _trace(self, moves: str) -> memoryview:
        """The cells of a route, for a puzzle with one walker."""
        raise NoPathError(f"{type(self).__name__} has no single path; play() gives the positions")

    def _walls_on(self, moves: str) -> tuple[Cell, ...]:
        self._trace(moves)
        return ()

    def __getstate__(self) -> tuple[Any, ...]:
        """What makes this puzzle itself. Pickles store it, so its layout never changes."""
        return self._board()[:3]

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        type(self).__init__(self, Board(*state))

    # The rest is written once.

    @classmethod
    def read(cls, path: Path, **options: Any) -> Self:
        """The puzzle in a file. It takes the same keywords as the class."""
        return cls(read_file(path), **options)

    @property
    def rows(self) -> int:
        return self._rows

    @property
    def cols(self) -> int:
        return self._cols

    @property
    def pieces(self) -> tuple[tuple[str, Cell], ...]:
        """The name and starting cell of each piece, in the order that positions list them."""
        return tuple(self._pieces())

    def solve(
        self,
        max_moves: int | None = None,
        backend: str | None = None,
        max_memory: int | None = None,
    ) -> Solution | None:
        """The alphabetically first of the shortest solutions, or None if there is none.

        With `max_moves`, None means that there is none that short. A search that needs more than
        `max_memory` bytes (2 GiB by default) raises SearchLimitError.
        """
        moves = self._search(choose(backend), move_limit(max_moves), memory_limit(max_memory))
        return None if moves is None else Solution(self, moves)

    def play(self, moves: str) -> Replay:
        """Play a string of D, L, R and U from the start, in either case, and see how it ends."""
        moves = checked_moves(moves)
        turns = list(self._turns(moves))
        positions = tuple(turn.position for turn in turns)
        return Replay(turns[-1].outcome, moves[: len(turns) - 1], positions, turns[-1].reason)

    def _turns(self, moves: str) -> Iterator[Turn]:
        turn = self._first_turn()
        yield turn
        for move in moves:
            if turn.outcome != "open":
                break
            turn = self._step(turn, move)
            yield turn

    def _has(self, row: int, col: int) -> bool:
        return 0 <= row < self._rows and 0 <= col < self._cols

    def __str__(self) -> str:
        return board_text(self._board())

    def __repr__(self) -> str:
        if self._rows * self._cols > 400:
            return f"<{type(self).__name__} of {self._rows} x {self._cols} cells>"
        return f"{type(self).__name__}({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Puzzle):
            return NotImplemented
        return type(self) is type(other) and self.__getstate__() == other.__getstate__()

    def __hash__(self) -> int:
        return hash(self.__getstate__())

    def _repr_svg_(self) -> str:
        return notebook.draw(self, None)
