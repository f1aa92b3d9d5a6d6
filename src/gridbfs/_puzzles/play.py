"""The words of play: positions, turns and replays."""

from typing import Literal, NamedTuple

from gridbfs._board.model import MOVES, Cell
from gridbfs._errors import UsageError, UsageTypeError

Outcome = Literal["solved", "lost", "open"]
Position = tuple[Cell | None, ...]  # where each piece is; None once it has left the board


class Turn(NamedTuple):
    """The state of play between two moves."""

    position: Position
    outcome: Outcome = "open"
    reason: str | None = None  # why it was lost
    spent: int = 0  # breaks used


class Replay(NamedTuple):
    """What `Puzzle.play` saw. Play stops at a win or a loss; `moves` is what was played.

    `positions[n]` is the position after n moves: a `(row, col)` for each of `puzzle.pieces`, or
    None for a piece that has left the board.
    """

    outcome: Outcome
    moves: str
    positions: tuple[Position, ...]
    reason: str | None


def checked_moves(moves: str) -> str:
    if not isinstance(moves, str):
        raise UsageTypeError(f"moves must be a string such as 'DDR', not {type(moves).__name__}")
    if unknown := moves.strip(MOVES + MOVES.lower()):
        place = moves.index(unknown[0]) + 1
        raise UsageError(f"move {place} is {unknown[0]!r}; the moves are D, L, R and U")
    return moves.upper()
