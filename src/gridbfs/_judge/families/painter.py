"""Boards in a problem's own letters, made from layouts and random edits, within its limits."""

from collections.abc import Sequence
from itertools import product

from gridbfs._board.model import Board, Cell, find_all
from gridbfs._judge.edits import half_turned, transposed, with_cell
from gridbfs._judge.families.shapes import SHAPES, Shape, noise
from gridbfs._judge.families.slopes import Slope
from gridbfs._judge.formats import Format
from gridbfs._layouts import wall_in
from gridbfs._rng import Rng

_TRIES_A_CELL = 30


class Painter:
    """A maker of random boards. Nearly all keep the format's limits, but the caller checks that."""

    def __init__(self, format: Format, rng: Rng, side: int) -> None:
        self._format, self._rng, self._side = format, rng, side
        self.letters = "".join(format.words).encode()
        self.plentiful = format.plentiful.encode() or self.letters
        self.ground = format.alphabet.ground.encode()
        self.likeliest = bytes(dict.fromkeys(self.ground + self.plentiful))[:3]
        self._counts = {ord(letter): allowed for letter, allowed in format.counts.items()}
        self._edge = int(bool(format.rim))

    def size(self, rows: int, cols: int) -> tuple[int, int]:
        """Return the legal size that is nearest to these sides, which leave out any rim."""
        format, spare = self._format, 2 * self._edge
        if format.is_square:
            rows = cols = max(rows, cols)
        rows, cols = (
            max(legal[0], min(wanted + spare, legal[-1], self._side))
            for wanted, legal in ((rows, format.heights), (cols, format.widths))
        )
        return rows, cols

    def painted(
        self, shape: Shape, size: tuple[int, int], ground: bytes, turns: bool = False
    ) -> Board:
        """Draw a shape inside any rim, in the two letters of `ground`, with random numbers."""
        rng, format = self._rng, self._format
        edge = self._edge if min(size) > 2 else 0
        rows, cols = size[0] - 2 * edge, size[1] - 2 * edge
        if turns and rng.chance(0.5):
            board = transposed(Board(cols, rows, bytes(shape(rng, cols, rows))))
        else:
            board = Board(rows, cols, bytes(shape(rng, rows, cols)))
        if turns and rng.chance(0.3):
            board = half_turned(board)
        cells = board.cells.translate(bytes.maketrans(b"01", ground))
        if edge:
            rim = format.rim.encode()
            inner = (rim * 2).join(cells[at : at + cols] for at in range(0, len(cells), cols))
            cells = rim * (cols + 3) + inner + rim * (cols + 3)
        values = {name: self._number(allowed) for name, allowed in format.numbers.items()}
        return format.with_numbers(Board(*size, cells), values)

    def _number(self, allowed: range) -> int:
        """Choose a value for the header. On a small board, small values matter most."""
        rng = self._rng
        span = rng.choice([allowed[:2], allowed[:4], allowed[:4], allowed[:12], allowed[:40]])
        if rng.chance(0.2):
            span = rng.choice([allowed, allowed[-1:]])
        return rng.choice(span)

    def some_ground(self) -> bytes:
        """Choose the letters of a layout's figure and background: often the likely ones."""
        rng = self._rng
        if len(self.plentiful) < 2 or rng.chance(0.45):
            return self.ground
        return bytes(rng.sample(self.plentiful, 2))

    def random(self, size: tuple[int, int], shape: Shape | None = None) -> Board:
        """Return a board of this shape, or mostly of noise, with the other letters strewn on it."""
        rng, ground = self._rng, self.some_ground()
        if shape is None:
            shape = noise if rng.chance(0.7) else rng.choice(list(SHAPES.values()))
        board = self.painted(shape, size, ground, turns=True)
        cells = bytearray(board.cells)
        others = [letter for letter in self.letters if letter not in ground]
        if len(self.plentiful) > 2 and rng.chance(0.6 if len(self.plentiful) > 4 else 0.3):
            self._mix(cells, ground, [letter for letter in others if letter in self.plentiful])
        figure = find_all(bytes(cells), ground[0]) or range(len(cells))
        for letter in rng.sample(others, min(len(others), 6)):
            copies = rng.choice([0, 1, 1, 1, 2, 2, 3, rng.randint(0, len(cells) // 5)])
            if letter not in self.plentiful:
                allowed = self._counts[letter]
                copies = max(allowed[0], min(copies, allowed[-1]))
            for _ in range(min(copies, len(cells))):
                cells[rng.choice(figure if rng.chance(0.8) else (figure[0], figure[-1]))] = letter
        return self.fitted(board._replace(cells=bytes(cells)))

    def _mix(self, cells: bytearray, ground: bytes, others: Sequence[int]) -> None:
        """Share the figure's cells, and the background's, with some of the other letters."""
        rng = self._rng
        groups = {letter: [letter] for letter in ground}
        for letter in rng.sample(others, rng.randint(1, len(others))):
            groups[rng.choice(ground)].append(letter)
        cells[:] = [rng.choice(groups.get(letter, [letter])) for letter in cells]

    def with_every_letter(self, sides: tuple[int, int]) -> Board:
        """Return a board of floor with one of each other letter, as far as there is room."""
        rng = self._rng
        board = self.painted(SHAPES["one-letter"], self.size(*sides), self.ground)
        cells, inner = bytearray(board.cells), self._inner_cells(board)
        letters = self.letters.replace(self.ground[:1], b"")
        count = min(len(letters), len(inner))
        for index, letter in zip(rng.sample(inner, count), rng.sample(letters, count), strict=True):
            cells[index] = letter
        return self.fitted(board._replace(cells=bytes(cells)))

    def sloping(self, slope: Slope, size: tuple[int, int], heights: bytes, source: Cell) -> Board:
        """Return a board that has the first height at the source, and the next at each step."""
        board, last = self.painted(SHAPES["one-letter"], size, self.ground), len(heights) - 1
        cells = bytes(heights[min(steps, last)] for steps in slope(self._rng, *size, source))
        return self.fitted(board._replace(cells=cells))

    def stepped(self, board: Board) -> Board:
        """Return the board with a letter other than floor swapped with one of its neighbours."""
        cells, inner = bytearray(board.cells), self._inner_cells(board)
        here = self._rng.choice([at for at in inner if cells[at] != self.ground[0]] or inner)
        row, col = divmod(here, board.cols)
        near = [at for at in inner if abs(at // board.cols - row) + abs(at % board.cols - col) == 1]
        there = self._rng.choice(near or [here])
        cells[here], cells[there] = cells[there], cells[here]
        return self.fitted(board._replace(cells=bytes(cells)))

    def strewn(self, board: Board, letters: bytes) -> Board:
        """Put the letters on random cells."""
        for letter in letters:
            board = with_cell(board, self._inner_cell(board), letter)
        return self.fitted(board)

    def marked(self, board: Board, letters: bytes) -> Board:
        """Put the letters on the first cell inside any rim, then on the last, and so on inwards."""
        cells, corner = bytearray(board.cells), self._edge * (board.cols + 1)
        for place, letter in enumerate(letters):
            if (index := corner + place // 2) < len(cells):
                cells[~index if place % 2 else index] = letter
        return self.fitted(board._replace(cells=bytes(cells)))

    def mutated(self, board: Board) -> Board:
        """Return the board with a cell or a number changed, or with two cells swapped."""
        rng, format = self._rng, self._format
        if format.numbers and rng.chance(0.2):
            name, values = rng.choice(list(format.numbers)), format.numbers_of(board)
            allowed, near = format.numbers[name], values[name] + rng.choice([-1, 1])
            values[name] = near if near in allowed and rng.chance(0.7) else self._number(allowed)
            return format.with_numbers(board, values)
        cells = bytearray(board.cells)
        here, there = self._inner_cell(board), self._inner_cell(board)
        if scarce := [letter for letter in self._counts if letter not in self.plentiful]:
            copies = find_all(board.cells, rng.choice(scarce))
            here = rng.choice(copies) if copies and rng.chance(0.2) else here
        if cells[here] not in self.plentiful or rng.chance(0.2):
            cells[here], cells[there] = cells[there], cells[here]
        else:
            choices = self.ground if rng.chance(0.5) else self.letters
            cells[here] = rng.choice(choices.replace(cells[here : here + 1], b"") or choices)
        return self.fitted(board._replace(cells=bytes(cells)))

    def _inside(self, board: Board) -> tuple[range, range]:
        """Return the rows and the columns that lie inside any rim."""
        edge = self._edge if min(board[:2]) > 2 else 0
        return range(edge, board.rows - edge), range(edge, board.cols - edge)

    def _inner_cells(self, board: Board) -> list[int]:
        return [row * board.cols + col for row, col in product(*self._inside(board))]

    def _inner_cell(self, board: Board) -> int:
        row, col = map(self._rng.choice, self._inside(board))
        return row * board.cols + col

    def fitted(self, board: Board) -> Board:
        """Restore the rim and the corners, and add or remove letters to meet their counts."""
        format, cells = self._format, bytearray(board.cells)
        if format.rim:
            wall_in(cells, board.cols, ord(format.rim))
        if format.corners:
            cells[0] = cells[-1] = ord(format.corners)
        for letter, allowed in self._counts.items():
            if (surplus := cells.count(letter) - allowed[-1]) > 0 and format.plentiful:
                for index in self._rng.sample(find_all(bytes(cells), letter), surplus):
                    cells[index] = self.ground[0]
        if self._counts:
            self._add_missing(board, cells)
        return board._replace(cells=bytes(cells))

    def _add_missing(self, board: Board, cells: bytearray) -> None:
        """Put each missing letter on a random cell whose own letter can spare a copy."""
        tally = {letter: cells.count(letter) for letter in self._counts}
        spare = {letter: tally[letter] - allowed[0] for letter, allowed in self._counts.items()}
        kept = (0, len(cells) - 1) if self._format.corners else ()
        for letter in self._counts:
            for _ in range(_TRIES_A_CELL * min(-spare[letter], len(cells))):
                index = self._inner_cell(board)
                if index not in kept and spare.setdefault(cells[index], len(cells)) > 0:
                    spare[cells[index]] -= 1
                    spare[letter] += 1
                    cells[index] = letter
                    if not spare[letter]:
                        break
