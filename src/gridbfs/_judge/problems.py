"""The problems, one row each. Only this layer knows of -1, the cap of 10 and counting cells."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from gridbfs._board.model import Board, Legend, board_text, split_rows
from gridbfs._errors import BoardError, UsageError
from gridbfs._model.puzzle import Puzzle, kind_of, model_of
from gridbfs._registry import puzzle_named


class Problem(NamedTuple):
    number: str
    puzzle: str  # its name in the registry, and that of its module in `families`
    summary: str
    sides: range
    score: Callable[[int | None], int]  # the number to print, from the fewest moves
    cap: int | None = None
    pieces: Mapping[str, int] = {}
    walled: bool = False  # the rim is all walls
    breaks: range | None = None  # the third number of the size line, if it has one
    lists_moves: bool = False
    between_corners: bool = False  # a route runs from the first cell to the last

    @property
    def kind(self) -> type[Puzzle]:
        return puzzle_named(self.puzzle)

    @property
    def legend(self) -> Legend:
        legend = kind_of(self.kind).legend
        assert legend is not None
        return legend

    @property
    def tells_length(self) -> bool:
        """Whether the output gives the fewest moves, and not just that there is a way."""
        return self.score is not _possible

    def read(self, source: str | bytes | Board) -> Puzzle:
        """The puzzle in an input of any size."""
        puzzle = self.kind(source)
        board = model_of(puzzle).board()
        for letter, count in self.pieces.items():
            if (found := board.cells.count(ord(letter))) != count:
                raise BoardError(
                    f"problem {self.number} has exactly {count} '{letter}'; the board has {found}"
                )
        if self.breaks is None and board.allowance is not None:
            raise BoardError(
                f"problem {self.number} has one break; the size line says {board.allowance}"
            )
        return puzzle

    def solve(self, puzzle: Puzzle) -> str | None:
        found = puzzle.solve(self.cap)
        return None if found is None else found.moves

    def output(self, moves: str | None) -> str:
        """What the judge expects, given the shortest moves within the cap."""
        score = self.score(None if moves is None else len(moves))
        return f"{score}\n{moves}\n" if self.lists_moves and moves else f"{score}\n"

    def input(self, board: Board) -> str:
        breaks = 1 if board.allowance is None else board.allowance
        return board_text(board._replace(allowance=breaks if self.breaks else None))

    def is_legal(self, board: Board) -> bool:
        """Whether the judge could send this board."""
        if (
            board.rows not in self.sides
            or board.cols not in self.sides
            or board.start
            or board.goal
        ):
            return False
        if board.allowance is not None and board.allowance not in (self.breaks or [1]):
            return False
        if self.walled:
            first, *middle, last = split_rows(board.cells, board.cols)
            rim = first + last + "".join(row[0] + row[-1] for row in middle)
            if rim.strip(self.legend.wall):
                return False
        try:
            model_of(self.read(board)).start()  # this refuses a walled corner
        except BoardError:
            return False
        return True


def _moves(length: int | None) -> int:
    return -1 if length is None else length


def _cells(length: int | None) -> int:
    return -1 if length is None else length + 1


def _possible(length: int | None) -> int:
    return int(length is not None)


def _marbles(
    number: str, summary: str, score: Callable[[int | None], int], cap: int | None
) -> Problem:
    pieces = {"R": 1, "B": 1, "O": 1}
    return Problem(number, "marbles", summary, range(3, 11), score, cap, pieces, walled=True)


def _walls(number: str, summary: str, breaks: range | None) -> Problem:
    sides = range(1, 1001)
    return Problem(number, "walls", summary, sides, _cells, breaks=breaks, between_corners=True)


_ROWS = (
    Problem(
        "16197", "coins", "coins: fewest presses, up to 10", range(1, 21), _moves, 10, {"o": 2}
    ),
    _walls("2206", "walls, one break: cells on the path", None),
    _walls("14442", "walls, K breaks: the same", range(1, 11)),
    _marbles("13459", "marbles: 1 if 10 tilts will do, else 0", _possible, 10),
    _marbles("13460", "marbles: fewest tilts, up to 10", _moves, 10),
    _marbles("15644", "marbles: the same, then the tilts", _moves, 10)._replace(lists_moves=True),
    _marbles("15653", "marbles: fewest tilts, with no cap", _moves, None),
)
PROBLEMS = {problem.number: problem for problem in _ROWS}


def problem_named(number: int | str) -> Problem:
    if str(number) not in PROBLEMS:
        raise UsageError(f"unknown problem {number!r}; the problems are {', '.join(PROBLEMS)}")
    return PROBLEMS[str(number)]
