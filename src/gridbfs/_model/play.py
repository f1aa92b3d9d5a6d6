"""The words of play: states, turns, positions and replays."""

from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from gridbfs._board.model import Cell

if TYPE_CHECKING:
    from gridbfs._model.puzzle import Puzzle

Outcome = Literal["solved", "lost", "open"]
Position = tuple[Cell | None, ...]  # where each piece is; None once it has left the board


class Turn(NamedTuple):
    """What a move came to."""

    state: Any
    """All that the rules must know to play on. It is hashable, and only its model reads it."""
    outcome: Outcome = "open"
    reason: str | None = None
    """Why it was lost."""
    exits: Position = ()
    """If a piece fell: for each piece, the hole or the cell past the edge that it fell into."""
    is_refused: bool = False
    """The move cannot be made at all. That loses a replay, but a player just tries another."""


def refusal(state: Any, reason: str) -> Turn:
    return Turn(state, "lost", reason, is_refused=True)


class _ReplayFields(NamedTuple):
    outcome: Outcome
    moves: str
    positions: tuple[Position, ...]
    reason: str | None


class Replay(_ReplayFields):
    """What `Puzzle.play` saw. Play stops at a win or a loss; `moves` is what was played.

    `positions[n]` is the position after n moves: a `(row, col)` for each of `puzzle.pieces`, or
    None for a piece that has left the board.
    """

    __module__ = "gridbfs"

    puzzle: "Puzzle | None" = None
    """What was played. It is no field of the tuple, and only `play` sets it."""

    def _repr_svg_(self) -> str | None:
        from gridbfs._render.files import svg_of  # upwards, since Jupyter asks the object itself

        return None if self.puzzle is None else svg_of(self)


class Analysis(NamedTuple):
    """What `analyze` found. Like pieces are interchangeable."""

    length: int | None
    """The fewest moves, or None if there is no solution."""
    solutions: int
    """How many move strings are that short."""
    states: int
    """The states that can be reached while play goes on, the start included."""
    dead_states: int
    """Those of them with no way to win."""


Analysis.__module__ = "gridbfs"
