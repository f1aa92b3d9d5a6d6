"""A judge's input, which is a few numbers and then rows of cells, and the limits that it keeps."""

import re
from collections.abc import Iterable, Mapping, Sequence
from sys import maxsize

from gridbfs._board.model import Alphabet, Board, check_size, rim_of, split_rows
from gridbfs._board.rows import check_widths, text_of
from gridbfs._errors import BoardError
from gridbfs._words import counted

Line = tuple[int, str]  # its number, and its text

SIZE_NAMES = ("ROWS", "COLS", "SIDE")
MOST_CELLS = 127  # a Board holds each cell as one ASCII letter
NUMBER = "-?[0-9]{1,18}"  # the pattern of a whole number
MANY_VALUES = 5  # so many different numbers among the cells are amounts, such as heights
UNLIMITED = maxsize  # the end of a range of counts that has no upper limit

_BASE = 1 << 64  # a Board holds one number, so several are its digits in this base
_USUAL_FLOORS, _USUAL_WALLS = (".", "0"), ("#", "-1", "X", "x", "*", "1")


class Format:
    """How one problem writes a board, and which boards it allows.

    A "word" is a cell as the input spells it, such as "-1", and a "letter" is the character that
    stands for it in a Board. The arguments use words, and the attributes use letters.
    """

    def __init__(
        self,
        header: str,
        cells: Sequence[str],
        gap: str,
        sides: tuple[range, range],
        counts: Mapping[str, range],
        numbers: Mapping[str, range],
        rim: str = "",
        corners: str = "",
    ) -> None:
        self.header, self.gap, self.numbers = header, gap, numbers
        self.heights, self.widths = sides
        self.is_square = "SIDE" in header.split()
        self._letter_of = _letters_for(cells)
        self.words = {letter: word for word, letter in self._letter_of.items()}
        self.counts = {self._letter_of[word]: allowed for word, allowed in counts.items()}
        self.rim, self.corners = self._letter_of.get(rim, ""), self._letter_of.get(corners, "")
        # These letters may fill any number of cells.
        self.plentiful = "".join(
            letter
            for letter in self.words
            if letter not in self.counts or self.counts[letter].stop == UNLIMITED
        )
        self.alphabet = self._alphabet()

    def _alphabet(self) -> Alphabet:
        """Give each letter its likely role. The roles guide the generators, and never an answer."""
        ground = self.plentiful or "".join(self.words)

        def first_of(known: str, usual: Iterable[str], taken: str) -> str:
            named = [self._letter_of.get(word, "") for word in usual]
            ranked = [known, *sorted([*named, *ground], key=self.counts.__contains__)]
            return next((each for each in ranked if each in {*ground} - {taken}), taken)

        floor = first_of(self.corners, _USUAL_FLOORS, "")
        wall = first_of(self.rim, _USUAL_WALLS, floor)
        counts = {each: span for each, span in self.counts.items() if each not in (floor, wall)}
        pieces = {letter: span[0] for letter, span in counts.items() if len(span) == 1}
        goal = next((each for each, span in counts.items() if span == range(1, UNLIMITED)), "")
        groups: dict[str, str] = {}  # a key goes with the door of its capital
        for letter in self.words:
            if letter not in (floor, wall, goal, *pieces):
                groups[letter.lower()] = groups.get(letter.lower(), "") + letter
        return Alphabet(floor + wall, pieces, goal=goal, extras=tuple(groups.values()))

    def numbers_of(self, board: Board) -> dict[str, int]:
        """Return the header's numbers, other than the sides, by name."""
        values, rest = {}, board.allowance or 0
        for name in self.numbers:
            rest, digit = divmod(rest + _BASE // 2, _BASE)
            values[name] = digit - _BASE // 2
        return values

    def with_numbers(self, board: Board, values: Mapping[str, int]) -> Board:
        digits = [values[name] * _BASE**place for place, name in enumerate(self.numbers)]
        return board._replace(allowance=sum(digits) if digits else None)

    def allows(self, board: Board) -> bool:
        """Say whether the board keeps every limit."""
        if board.rows not in self.heights or board.cols not in self.widths:
            return False
        if board.start or board.goal or (self.is_square and board.rows != board.cols):
            return False
        if board.allowance is not None:
            values = self.numbers_of(board).items()
            if not values or any(value not in self.numbers[name] for name, value in values):
                return False
        return not (self.fault_in_counts(board) or self.fault_in_edges(board))

    def fault_in_counts(self, board: Board) -> str | None:
        """Say which count the board breaks, in words that follow "the problem has"."""
        for letter, allowed in self.counts.items():
            if (found := board.cells.count(ord(letter))) not in allowed:
                wanted = "a" if allowed == range(1, UNLIMITED) else span_in_words(allowed)
                return f"{wanted} {self.words[letter]!r}; the board has {found or 'none'}"
        return None

    def fault_in_edges(self, board: Board) -> str | None:
        """Say what is wrong with the rim or the corners, as `fault_in_counts` does."""
        if self.corners and {board.cells[0], board.cells[-1]} != {ord(self.corners)}:
            word = self.words[self.corners]
            return f"{'floor' if word == '0' else repr(word)} in its first and last cells"
        if self.rim and rim_of(board.cells, board.cols) != {ord(self.rim)}:
            return f"a rim of {self.words[self.rim]!r}"
        return None

    def fault_in_gaps(self, board: Board, source: str | bytes) -> str | None:
        """Say whether the input spaces its cells unlike the format, as `fault_in_counts` does."""
        if self.gap.strip():
            return None
        given = sum(len(text.split()) for _, text in lines_of(source))
        wanted = len(self.write(board).split())
        if given == wanted:
            return None
        return f"gap={self.gap!r}, but the input has {'no ' * (given < wanted)}spaces between cells"

    def rows_of(self, board: Board) -> list[Sequence[str]]:
        """Return the board's rows, each as a sequence of words."""
        rows = split_rows(board.cells, board.cols)
        if all(letter == word for letter, word in self.words.items()):
            return [*rows]
        return [list(map(self.words.__getitem__, row)) for row in rows]

    def write(self, board: Board) -> str:
        sizes = dict(zip(SIZE_NAMES, (board.rows, board.cols, board.rows), strict=True))
        values = sizes | self.numbers_of(board)
        header = re.sub(r"\S+", lambda name: str(values[name[0]]), self.header)
        return "\n".join([*header.splitlines(), *map(self.gap.join, self.rows_of(board)), ""])

    def read(self, source: str | bytes) -> Board:
        """Read an input of any size. Blank lines and spare spaces are ignored."""
        lines = lines_of(source)
        values, body = self._header_in(lines)
        if "SIDE" in values:
            values["ROWS"] = values["COLS"] = values["SIDE"]
        if "ROWS" in values and "COLS" in values:
            check_size(values["ROWS"], values["COLS"], lines[0][0])
        elif not body:
            raise BoardError("the input ends before its rows")
        cells = list(map(self._letters_in, body))
        rows = values.get("ROWS", len(cells))
        cols = values["COLS"] if "COLS" in values else len(cells[0])
        self._check_shape(rows, cols, cells, body)
        return self.with_numbers(Board(rows, cols, "".join(cells).encode()), values)

    def _header_in(self, lines: list[Line]) -> tuple[dict[str, int], list[Line]]:
        """Return the header's numbers by name, and the lines below the header."""
        heads, values = self.header.splitlines(), dict[str, int]()
        signed = any(allowed[0] < 0 for allowed in self.numbers.values())
        for head, line in zip(heads, lines, strict=False):
            values.update(zip(head.split(), numbers_in(line, head, signed), strict=True))
        if len(lines) < len(heads):
            raise BoardError(f"the input ends before the line {heads[len(lines)]}")
        return values, lines[len(heads) :]

    def _letters_in(self, line: Line) -> str:
        number, text = line
        if self.gap.strip():
            text = text.replace(self.gap.strip(), " " * len(self.gap.strip()))
        are_single = all(len(word) == 1 for word in self._letter_of)
        words = "".join(text.split()) if are_single else text.split()
        try:
            return "".join(map(self._letter_of.__getitem__, words))
        except KeyError:
            found = re.finditer(r"\S" if are_single else r"\S+", text)
            stray = next(word for word in found if word[0] not in self._letter_of)
            cause = f"unknown cell {stray[0][:40]!r}; use {' '.join(self._letter_of)}"
            raise BoardError(cause, number, stray.start() + 1) from None

    def _check_shape(self, rows: int, cols: int, cells: list[str], body: list[Line]) -> None:
        hint = ""
        if list(map(len, cells)) == [rows] * cols:
            order = "columns before rows" if "COLS ROWS" in self.header else "rows before columns"
            hint = f"; this problem gives {order}"
        if len(cells) != rows:
            raise BoardError(f"the size line says {counted(rows, 'row')}, not {len(cells)}{hint}")
        check_size(rows, cols)
        check_widths(cells, cols, [number for number, _ in body])


def _letters_for(cells: Sequence[str]) -> dict[str, str]:
    """Map each word to itself if it is one ASCII character, and else to an unused one."""
    unused = (chr(code) for code in range(MOST_CELLS + 1) if chr(code) not in cells)
    return {word: word if len(word) == 1 and word.isascii() else next(unused) for word in cells}


def lines_of(source: str | bytes) -> list[Line]:
    """Return the lines of an input that are not blank. There must be one."""
    text = text_of(source).removeprefix("\ufeff")
    lines = [line for line in enumerate(text.splitlines(), 1) if line[1].strip()]
    if not lines:
        raise BoardError("the input is empty")
    return lines


def is_number(word: str) -> bool:
    return re.fullmatch(NUMBER, word) is not None


def numbers_in(line: Line, names: str, signed: bool = False) -> list[int]:
    """Read a line that holds one whole number for each of the names."""
    (number, text), count = line, len(names.split())
    pattern = NUMBER if signed else "[0-9]{1,18}"
    words = text.split()
    if len(words) != count or not all(re.fullmatch(pattern, word) for word in words):
        wanted = f"{names}, {counted(count, 'whole number')}"
        raise BoardError(f"expected {wanted}, not {text.strip()[:40]!r}", number)
    return list(map(int, words))


def span_in_words(span: range) -> str:
    if span.stop == UNLIMITED:
        return f"at least {span[0]}"
    return f"exactly {span[0]}" if len(span) == 1 else f"from {span[0]} to {span[-1]}"
