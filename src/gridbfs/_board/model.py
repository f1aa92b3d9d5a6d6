"""What a reader is told (a legend) and what it returns (a board)."""

from collections.abc import Mapping
from typing import NamedTuple

from gridbfs._errors import BoardError

Cell = tuple[int, int]

MAX_CELLS = 1 << 28
MAX_BYTES = 4 * MAX_CELLS  # of one file: room for a separator or CRLF beside every cell

# In alphabetical order, which is the order that every search tries them in.
MOVES = "DLRU"
STEPS = {"D": (1, 0), "L": (0, -1), "R": (0, 1), "U": (-1, 0)}


class Legend:
    """The letters of one puzzle.

    `roles` names each of the judges' letters, floor first and wall second. `aliases` maps other
    spellings to them. A `numeric` board may also come as numbers, where nonzero is a wall, and may
    carry a number of breaks, a start and a goal.
    """

    def __init__(
        self, roles: Mapping[str, str], aliases: Mapping[str, str], numeric: bool = False
    ) -> None:
        self.roles = roles
        self.aliases = aliases
        self.numeric = numeric
        self.letters = "".join(roles).encode()
        self.floor, self.wall, *_ = roles
        spellings = {letter: letter for letter in roles} | dict(aliases)
        self.spellings = {key.swapcase(): letter for key, letter in spellings.items()} | spellings
        self.table = str.maketrans(self.spellings)
        self.known = dict.fromkeys(map(ord, self.spellings))  # translate() by this deletes them

    def __str__(self) -> str:
        return ", ".join(f"'{letter}' {role}" for letter, role in self.roles.items())


class Board(NamedTuple):
    """A rectangle of the judges' letters, row after row, and what its text said beside them."""

    rows: int
    cols: int
    cells: bytes
    breaks: int | None = None
    start: Cell | None = None
    goal: Cell | None = None
    line: int | None = None  # where it begins in its text


def check_size(rows: int, cols: int, line: int | None = None) -> None:
    if rows < 1 or cols < 1:
        raise BoardError(f"a board of {rows} rows of {cols} cells is empty", line)
    if rows * cols > MAX_CELLS:
        raise too_large(line)


def too_large(line: int | None = None) -> BoardError:
    return BoardError(f"the board is too large: the limit is 2**28 ({MAX_CELLS:,}) cells", line)


def find_all(cells: bytes, letter: int) -> list[int]:
    """The flat index of every cell that holds `letter`."""
    found = []
    index = cells.find(letter)
    while index >= 0:
        found.append(index)
        index = cells.find(letter, index + 1)
    return found


def split_rows(cells: bytes, cols: int) -> list[str]:
    text = cells.decode("ascii")
    return [text[first : first + cols] for first in range(0, len(text), cols)]


def board_text(board: Board) -> str:
    """The stored format: a size line, the rows, and a line for each end that is given."""
    size = [board.rows, board.cols] + ([] if board.breaks is None else [board.breaks])
    lines = [" ".join(map(str, size)), *split_rows(board.cells, board.cols)]
    for name, end in (("start", board.start), ("goal", board.goal)):
        if end is not None:
            lines.append(f"{name} {end[0]} {end[1]}")
    return "\n".join(lines) + "\n"
