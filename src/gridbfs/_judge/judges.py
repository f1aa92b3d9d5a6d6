"""What the tools need of a problem: to read and write its inputs, and to answer them."""

from abc import abstractmethod
from math import inf
from typing import Generic, NamedTuple, Protocol, TypeVar

from gridbfs._board.model import Board
from gridbfs._errors import BoardError
from gridbfs._judge.formats import Format

Input = TypeVar("Input")  # a Board, or a tuple of them where an input holds several cases


class NoAnswer(BoardError):
    """The reference gave no output, so the input does not count as legal."""

    def __init__(self, reason: str, is_late: bool = False, advice: str | None = None) -> None:
        super().__init__(f"the reference does not accept this input: {reason}")
        self.reason, self.is_late, self.advice = reason, is_late, advice


class Limits(NamedTuple):
    """What a reference may use. The time limit holds only for a reference that a user gave."""

    backend: str | None = None
    memory: int | None = None
    seconds: float = inf


NO_LIMITS = Limits()


class Reference(Protocol):
    def output(self, format: Format, board: Board, limits: Limits) -> str:
        """Return the right output for the board, or raise NoAnswer."""


class Judge(Generic[Input]):
    """One problem, as `stress`, `tests`, `judge` and `check` see it."""

    name = "the problem"
    summary = ""  # its line in --help
    families = "general:ShapeFamilies"  # MODULE:NAME, in the package `families`
    time_factor = 1  # it multiplies the default time limit on the largest boards
    is_built_in = False
    sample: Input | None = None  # an input that the reference must accept

    def __init__(self, format: Format) -> None:
        self.format, self.alphabet = format, format.alphabet
        self.walled = bool(format.rim)
        self.between_corners = bool(format.corners)  # a route runs from the first cell to the last
        spans = format.heights, format.widths
        self.sides = range(min(span.start for span in spans), max(span.stop for span in spans))

    @abstractmethod
    def read(self, source: str | bytes) -> Input:
        """Read and check an input. The problem's limits on size do not apply."""

    @abstractmethod
    def input(self, board: Input) -> str:
        """Write an input as the judge would."""

    @abstractmethod
    def output(self, board: Input, limits: Limits = NO_LIMITS) -> str:
        """Return the output that the judge expects, or raise NoAnswer."""

    @abstractmethod
    def is_legal(self, board: Input) -> bool:
        """Say whether the input keeps the format's limits. The reference may still refuse it."""

    @abstractmethod
    def boards_in(self, board: Input) -> tuple[Board, ...]:
        """Return the board of each case in the input."""

    def cells_in(self, board: Input) -> int:
        return sum(len(each.cells) for each in self.boards_in(board))


class GridJudge(Judge[Board]):
    """A problem whose input is one board."""

    def __init__(self, format: Format, reference: Reference) -> None:
        super().__init__(format)
        self._reference = reference

    def read(self, source: str | bytes) -> Board:
        board = self.format.read(source)
        self._refuse(self.format.fault_in_counts(board) or self.format.fault_in_edges(board))
        if not self.is_built_in:  # a user's `gap` may be wrong, and the reference would misread it
            self._refuse(self.format.fault_in_gaps(board, source))
        return board

    def _refuse(self, fault: str | None) -> None:
        if fault:
            raise BoardError(f"{self.name} has {fault}")

    def input(self, board: Board) -> str:
        return self.format.write(board)

    def output(self, board: Board, limits: Limits = NO_LIMITS) -> str:
        return self._reference.output(self.format, board, limits)

    def is_legal(self, board: Board) -> bool:
        return self.format.allows(board)

    def boards_in(self, board: Board) -> tuple[Board, ...]:
        return (board,)
