"""The readers' types: a Legend describes a puzzle's letters, and a Board is what was read."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gridbfs._errors import BoardError

Cell = tuple[int, int]

MAX_CELLS = 1 << 28
MAX_BYTES = 4 * MAX_CELLS  # of one file: room for a separator or CRLF beside every cell

# In alphabetical order, which is the order that every search tries them in.
MOVES = "DLRU"
STEPS = {"D": (1, 0), "L": (0, -1), "R": (0, 1), "U": (-1, 0)}
EIGHT_STEPS = STEPS | {"DL": (1, -1), "DR": (1, 1), "UL": (-1, -1), "UR": (-1, 1)}


class Alphabet(NamedTuple):
    """What each letter is for, to a tool that makes boards: the generator or the judge."""

    ground: str = "01"  # the floor's letter, and then the wall's
    pieces: Mapping[str, int] = {}  # the letters that a standard board has an exact count of
    fixed: str = ""  # those of `pieces` that never move in play, such as a hole
    goal: str = ""  # a letter that a board has at least once
    extras: tuple[str, ...] = ()  # letters of any count, in groups such as a key and its door

    @property
    def objects(self) -> str:
        """Every letter but the floor and the wall."""
        return "".join([*self.pieces, self.goal, *self.extras])

    @property
    def piece_letters(self) -> bytes:
        """One letter for each piece of a standard board, such as b"oo"."""
        return "".join(letter * count for letter, count in self.pieces.items()).encode()


class Legend:
    """The letters of one puzzle, and what its text may say beside them.

    roles: the name of each of the judges' letters, floor first and wall second.
    aliases: other spellings of those letters.
    numeric: the board may come as numbers, where nonzero is a wall, or as a map or an image.
    styles: sets of letters that go together, each with floor first and wall second. An error lists
        the one that was used. A numeric board keeps to one.
    ends: the letters for the "start" and the "goal", which stand on floor.
    count: the names of the size line's third number. Messages use the first; code may use any.
    space: the floor letter that a space stands for, in a drawing that never uses that letter.
    needs: the letters that every board has, each at least as often as it appears here.
    in_titles: letters that do not stop a line from being a title, such as the E of "See".
    pieces, fixed: as in an Alphabet. With the floor and the wall, they make `alphabet`.
    """

    def __init__(
        self,
        roles: Mapping[str, str],
        aliases: Mapping[str, str],
        numeric: bool = False,
        *,
        styles: Sequence[str] = (),
        ends: Mapping[str, str] | None = None,
        count: Sequence[str] = (),
        space: str = "",
        needs: str = "",
        in_titles: str = "",
        pieces: Mapping[str, int] = {},
        fixed: str = "",
    ) -> None:
        self.roles = roles
        self.numeric = numeric
        self.styles = styles or ["".join(roles)]
        self.ends = ends or {}
        self.count = count
        self.space = space
        self.needs = needs
        self.in_titles = in_titles + in_titles.swapcase()
        self.letters = "".join(roles).encode()
        self.floor, self.wall, *_ = roles
        self.alphabet = Alphabet(self.floor + self.wall, pieces, fixed)
        spellings = {letter: letter for letter in roles} | dict(aliases)
        spellings |= {letter: end[0] for end in self.ends.values() for letter in end}
        self.spellings = {key.swapcase(): letter for key, letter in spellings.items()} | spellings
        self.translation = str.maketrans(self.spellings)
        self.known = dict.fromkeys(map(ord, self.spellings))  # translate() by this deletes them
        drawn = "".join([self.style_of(space)[1:], *self.ends.values(), " "]) if space else ""
        # This table deletes the letters of a drawing whose floor is spaces.
        self.beside_spaces = dict.fromkeys(map(ord, drawn + drawn.swapcase()))

    def style_of(self, text: str) -> str:
        """Return the style, or set of letters, that most of `text` is written in."""
        return max(self.styles, key=lambda style: sum(map(text.count, style)))

    def describe(self, text: str) -> str:
        """List the letters and their roles for an error message, in the style of `text`."""
        letters: dict[str, str] = {}
        for letter in self.style_of(text):
            role = self.roles[self.spellings[letter]]
            letters[role] = letters.get(role, "") + letter
        letters |= self.ends
        return ", ".join(f"{' or '.join(map(repr, each))} {role}" for role, each in letters.items())


class Board(NamedTuple):
    """A rectangle of the judges' letters, row after row, and what its text said beside them."""

    rows: int
    cols: int
    cells: bytes
    allowance: int | None = None  # the size line's third number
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


def rim_of(cells: bytes, cols: int) -> set[int]:
    """The letters that stand in a board's outermost rows and columns."""
    return {*cells[:cols], *cells[-cols:], *cells[::cols], *cells[cols - 1 :: cols]}


def split_rows(cells: bytes, cols: int) -> list[str]:
    text = cells.decode("ascii")
    return [text[first : first + cols] for first in range(0, len(text), cols)]


def board_text(board: Board) -> str:
    """The stored format: a size line, the rows, and a line for each end that is given."""
    size = [board.rows, board.cols] + ([] if board.allowance is None else [board.allowance])
    lines = [" ".join(map(str, size)), *split_rows(board.cells, board.cols)]
    for name, end in (("start", board.start), ("goal", board.goal)):
        if end is not None:
            lines.append(f"{name} {end[0]} {end[1]}")
    return "\n".join(lines) + "\n"
