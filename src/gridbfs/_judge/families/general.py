"""Boards for any problem, from nothing but its format and the outputs of its reference.

Boards are aimed in three ways. Shapes such as mazes and chequerboards are hard for most grid
programs. Hill climbing changes a cell at a time, towards outputs that are new or larger. And on a
near miss, one cell decides the output.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice, permutations, product, starmap
from math import inf

from gridbfs._board.model import Board, find_all
from gridbfs._judge.answers import Answers
from gridbfs._judge.edits import with_cell
from gridbfs._judge.families import slopes
from gridbfs._judge.families.generator import Generator
from gridbfs._judge.families.painter import Painter
from gridbfs._judge.families.shapes import SHAPES, even_noise, noise, specks
from gridbfs._judge.judges import Judge
from gridbfs._rng import Rng

Named = tuple[str, Board]
Measure = Callable[[list[float]], float]  # of the numbers in an output

_DRAWS = 4  # a random board is the one with the rarest output among at most this many
_TINY_SIZES = [(1, 4), (4, 1), (1, 5), (5, 1), (2, 3), (3, 2), (2, 4), (4, 2), (3, 3)]
_SLOPE_SIZES = [(2, 3), (3, 2), (2, 4), (4, 2), (3, 3)]  # a sample has few heights to pass through
_CLIMB_STEPS = 50
_TRIAL_SIDE = 9  # the letters for a full-size shape are chosen on a board of this side
_MOST_SIDE, _MOST_LENGTH = 1000, 100_000  # of a full-size board, and of a thin one
_MEASURES: list[Measure] = [
    lambda numbers: numbers[0],
    lambda numbers: numbers[-1],
    lambda numbers: numbers[0] - numbers[-1] if numbers[1:] else numbers[0],
    sum,
]


class ShapeFamilies(Generator[Board]):
    largest_count = 14

    def __init__(self, problem: Judge[Board], rng: Rng, side: int, answers: Answers[Board]) -> None:
        super().__init__(problem, rng, side, answers)
        self.painter = Painter(problem.format, rng, side)
        self.least_side = max(problem.format.heights[0], problem.format.widths[0])
        rising = slopes.heights_of(problem.format)
        self._orders = [rising[::-1], rising] if rising else []  # of the heights on a slope
        self._shown: Counter[str] = Counter()  # how many boards have had each output
        self._legal: list[Board] = []

    def _noted(self, boards: Iterable[Named]) -> Iterator[Named]:
        """Pass the boards on, and remember the legal ones and their outputs."""
        for name, board in boards:
            if self.fits(board) and (output := self.answers(board)) is not None:
                self._shown[output] += 1
                self._legal.append(board)
            yield name, board

    def edges(self) -> Iterator[Named]:
        return self._noted(self._edges())

    def _edges(self) -> Iterator[Named]:
        painter, solid = self.painter, SHAPES["one-letter"]
        if self.problem.sample is not None:
            yield "sample", self.problem.sample
        letters = painter.likeliest
        needed = sum(allowed[0] for allowed in self.problem.format.counts.values())
        smallest = painter.size(1, max(1, needed))
        for size, letter in product([smallest, painter.size(2, 3)], letters):
            yield "one-letter", painter.fitted(painter.painted(solid, size, bytes([letter]) * 2))
        for place, (letter, odd) in enumerate(permutations(letters, 2)):
            size = painter.size(*[(1, 2), (2, 1), (2, 2)][place % 3])
            board = painter.painted(solid, size, bytes([letter]) * 2)
            yield "one-odd-cell", painter.marked(board, bytes([letter, odd][~place % 2 :]))
        for rows, cols in ((1, 3), (3, 1), (1, 5), (5, 1), (1, 11), (11, 1)):
            yield "thin", self._rarest(partial(painter.random, painter.size(rows, cols)))

    def round(self, number: int) -> Iterator[Named]:
        return self._noted(self._round(number))

    def _round(self, number: int) -> Iterator[Named]:
        """Aimed boards cost many runs of the reference, so later rounds have more random ones."""
        rng, painter = self.rng, self.painter
        for side in (3, 3, 4, 4, 4, 5, 5, 5):
            yield "small", self._rarest(partial(self.random, side))
        for size in _TINY_SIZES if len(painter.letters) > 2 else ():
            yield "every-letter", painter.with_every_letter(size)
        for name, shape in SHAPES.items():
            size = painter.size(rng.randint(5, 9 + 4 * number), rng.randint(5, 9 + 4 * number))
            yield name, self._rarest(partial(painter.random, size, shape))
        for side in (6, 8, 10, 10, 12, 12, 14, 14):
            yield "many-regions", painter.random(painter.size(side, side - 1), even_noise)
        for side in (5, 6, 7, 8, 9, 10):
            yield "specks", painter.random(painter.size(side, side - 1), specks)
        for heights in self._orders:
            yield from self._slopes(heights)
        others = [letter for letter in painter.plentiful if letter not in painter.ground]
        for letter, end in product(rng.sample(others, min(2, len(others))), (0, -1)):
            yield from self._decided_by(letter, end)
        for place in range(3 if number == 0 else 2):
            measure = _MEASURES[(place + 2 * number) % len(_MEASURES)]
            yield from self._climb(measure, rng.randint(4, 7))
        for _ in range(12 if self._legal else 0):
            rare = min((rng.choice(self._legal) for _ in range(3)), key=self._rarity)
            yield from self._near_miss(rare)
        for _ in range(6 if others else 0):
            yield from self._one_step_apart()
        for place in range(16 + 30 * min(number, 3)):
            side = rng.choice([4, 6, 8, 10, 12, 16, 20 + 10 * min(number, 3)])
            yield "random", self._rarest(partial(self.random, side), 2 if place % 2 else 1)

    def _slopes(self, heights: bytes) -> Iterator[Named]:
        """Yield boards that pass through these heights, from the first cell or a random one."""
        rng, painter = self.rng, self.painter
        for size in starmap(painter.size, _SLOPE_SIZES):
            draw = partial(painter.sloping, slopes.winding, size, heights, (0, 0))
            yield "slope", self._rarest(draw)
        size = painter.size(rng.randint(3, 6), rng.randint(3, 6))
        anywhere = rng.randrange(size[0]), rng.randrange(size[1])
        for slope, source in product((slopes.even, slopes.winding), ((0, 0), anywhere)):
            yield "slope", painter.sloping(slope, size, heights, source)

    def random(self, side: int) -> Board:
        """Return a random board whose sides, inside any rim, are at most `side` if possible."""
        rng = self.rng
        sides = rng.sample([rng.randint((side + 1) // 2, side), rng.randint(1, side)], 2)
        return self.painter.random(self.painter.size(*sides))

    def _rarity(self, board: Board) -> float:
        """Count the boards so far that had this board's output. It is inf for one that has none."""
        output = self.answers(board) if self.fits(board) else None
        return inf if output is None else self._shown[output]

    def _rarest(self, draw: Callable[[], Board], draws: int = _DRAWS) -> Board:
        """Draw boards until one has a new output, and return the one whose output is rarest."""
        boards = [draw()]
        while len(boards) < draws and self._rarity(boards[-1]):
            boards.append(draw())
        return min(boards, key=self._rarity)

    def _differ(self, board: Board, other: Board) -> bool:
        """Say whether both boards are legal, and have different outputs."""
        return self.accepts(board) and self.answers(other) not in (None, self.answers(board))

    def _near_miss(self, board: Board) -> Iterator[Named]:
        """Yield a board that one small change sets apart from this one, and has another output."""
        changed = (self.painter.mutated(board) for _ in range(2 * _DRAWS))
        if other := next(filter(partial(self._differ, board), changed), None):
            yield "near-miss", other

    def _one_step_apart(self) -> Iterator[Named]:
        """Yield two boards with different outputs, which one step of a rare letter sets apart.

        Where two things race, as a walker and a fire do, that is where they tie.
        """
        painter, rng = self.painter, self.rng
        for _ in range(2 * _DRAWS):
            board = painter.with_every_letter((rng.randint(2, 4), rng.randint(2, 4)))
            if self._differ(board, other := painter.stepped(board)):
                yield from (("one-step-apart", each) for each in (board, other))
                return

    def _decided_by(self, letter: int, end: int) -> Iterator[Named]:
        """Yield a board whose output depends on the first or the last of a letter's two copies."""
        painter, rng = self.painter, self.rng
        for _ in range(4 * _DRAWS):
            size = painter.size(*rng.sample([rng.randint(2, 4), rng.randint(3, 5)], 2))
            board = painter.strewn(
                painter.painted(noise, size, painter.ground), bytes([letter]) * 2
            )
            for index in find_all(board.cells, letter)[end:][:1]:
                if self._differ(board, with_cell(board, index, painter.ground[0])):
                    yield "one-cell-decides", board
                    return

    def _height(self, measure: Measure, board: Board) -> float:
        """Measure the numbers in the board's output. One with no number ranks below all others."""
        output = self.answers(board)
        if output is None:
            return -inf
        numbers = re.findall(r"-?[0-9]{1,18}(?:\.[0-9]+)?", output)
        return measure(list(map(float, numbers))) if numbers else -1e30

    def _climb(self, measure: Measure, side: int) -> Iterator[Named]:
        """Hill-climb to a larger output. Yield that board, and two on the way with new outputs."""
        height, painter = partial(self._height, measure), self.painter
        size = painter.size(*self.rng.sample([side, side - self.rng.randint(0, 2)], 2))
        board, news = max((painter.random(size) for _ in range(6)), key=height), 0
        if height(board) == -inf:
            return
        for _ in range(_CLIMB_STEPS):
            other = painter.mutated(board)
            if news < 2 and not self._rarity(other):
                news += 1
                yield "new-answer", other
            if height(other) >= height(board):
                board = other
        yield "large-answer", board
        for _ in range(2):
            yield from self._near_miss(board)

    def largest(self) -> Iterator[Named]:
        """Yield shapes at full size, in the letters that give the largest output on a small one."""
        painter, side = self.painter, min(self.side, _MOST_SIDE)
        length, full = min(self.side, _MOST_LENGTH), painter.size(side, side)
        if not self.problem.format.is_square:
            for name, size in (("width", (1, length)), ("height", (length, 1))):
                yield f"full-{name}", self._scaled("one-letter", painter.size(*size))[0]
        for heights in self._orders:
            yield "full-size-slope", painter.sloping(slopes.even, full, heights, (0, 0))
        late, later = self.answers.late, []
        for name in islice(SHAPES, 9):
            if self.answers.late > late + 1:  # the reference is too slow for this size
                return
            best, *others = self._scaled(name, full)
            later += [(f"full-size-{name}", board) for board in others]
            yield f"full-size-{name}", best
        yield from later

    def _scaled(self, name: str, size: tuple[int, int]) -> list[Board]:
        """Draw a shape in its best letters. The plainest shape also comes in some others."""
        painter, shape = self.painter, SHAPES[name]
        letters = painter.likeliest
        grounds = [bytes(pair) for pair in permutations(letters, 2)] or [painter.ground]
        scarce = bytes(each for each in painter.letters if each not in painter.plentiful)
        choices = [(ground, scarce) for ground in grounds]
        for ground, letter in product(grounds, letters):
            if letter not in ground:
                choices.append((ground, scarce + bytes([letter])))

        def drawn(size: tuple[int, int], choice: tuple[bytes, bytes]) -> Board:
            return painter.marked(painter.painted(shape, size, choice[0]), choice[1])

        small = painter.size(min(size[0], _TRIAL_SIDE), min(size[1], _TRIAL_SIDE))
        best = max(choices, key=lambda choice: self._height(_MEASURES[0], drawn(small, choice)))
        plain = [(bytes([letter]) * 2, scarce) for letter in letters if name == "one-letter"]
        return [drawn(size, choice) for choice in (best, *plain)]
