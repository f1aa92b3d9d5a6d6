"""All that the tools know of a puzzle: a Kind for its class, and a Model for one board."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from gridbfs._board.model import Board, Cell, Legend
from gridbfs._errors import NoPathError, UsageError
from gridbfs._model.names import FOUR_WAYS, MoveNames
from gridbfs._model.play import Analysis, Position, Turn
from gridbfs._model.scenery import Route, Scenery

if TYPE_CHECKING:
    from gridbfs._model.puzzle import Puzzle

OptionType = Literal["int", "float", "bool", "str", "tuple"]


class Kind(NamedTuple):
    """A class of puzzles."""

    about: str
    """For --help: the goal on the first line, and then the letters."""
    options: Mapping[str, OptionType]
    """The constructor's keywords."""
    split: Callable[[bytes], Iterator[Any]]
    """Each board of a file that holds several, in a form that the constructor takes."""
    analyzes: bool = False
    legend: Legend | None = None
    """For a puzzle with fixed letters. Its models then have `board`."""


class Model:
    """The rules of one board, move by move, and its look. Making one is quick."""

    puzzle: "Puzzle"
    names: MoveNames = FOUR_WAYS
    has_costs = False

    # Every model supplies these.

    def pieces(self) -> tuple[tuple[str, Cell], ...]:
        """The name and first cell of everything that moves."""
        raise NotImplementedError

    def start(self) -> Turn:
        raise NotImplementedError

    def step(self, state: Any, name: str) -> Turn:
        raise NotImplementedError

    def positions(self, turns: Sequence[Turn]) -> list[Position]:
        """Where the pieces are in each turn of one game, from its start."""
        raise NotImplementedError

    def scenery(self, states: Sequence[Any]) -> Scenery:
        """What to draw, for a frame of each state. With none, it is for the unplayed board."""
        raise NotImplementedError

    # It may replace these.

    def cost(self, moves: str) -> float:
        return len(self.names.split(moves))

    def step_cost(self, state: Any, name: str, after: Any) -> float:
        return 1

    def likeness(self, state: Any) -> Any:
        """It is equal for two states that differ only in which like piece is which."""
        return state

    def aim(self) -> str | None:
        """What a player must do, where the first line of the kind's `about` does not fit."""
        return None

    def path(self, moves: str) -> memoryview:
        """The cells of a lone walker, as int32 rows and columns."""
        name = type(self.puzzle).__name__
        raise NoPathError(f"{name} has no single path; play() gives the positions")

    def broken(self, moves: str) -> tuple[Cell, ...]:
        """The walls that a lone walker enters."""
        raise NoPathError(f"{type(self.puzzle).__name__} has no walls to break")

    def between(self, start: Cell, goal: Cell) -> "Puzzle":
        """The same board, for a lone walker with these ends."""
        raise UsageError(f"{type(self.puzzle).__name__} has no start and goal to move")

    def route(self, moves: str) -> Route | None:
        """Moves that do not lose, as one line to draw; None to draw them frame by frame."""
        return None

    def analyze(self, backend: str | None, max_memory: int | None) -> Analysis:
        raise UsageError(f"{type(self.puzzle).__name__} has no analysis")

    def can_place(self) -> bool:
        """Whether `hardest` applies."""
        return False

    def hardest(self, backend: str | None, max_memory: int | None) -> "tuple[Puzzle, int] | None":
        """This layout with its pieces placed for the longest optimum, and that length."""
        raise NotImplementedError

    def board(self) -> Board:
        """The board in its legend's letters, which the constructor takes."""
        raise NotImplementedError

    # This is written once.

    def turns(self, steps: Sequence[str]) -> list[Turn]:
        """The start, and what each move came to, until a win or a loss."""
        turns = [self.start()]
        for name in steps:
            if turns[-1].outcome != "open":
                break
            turns.append(self.step(turns[-1].state, name))
        return turns
