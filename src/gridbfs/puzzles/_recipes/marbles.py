"""Boards for marble escape.

Many marbles on a large board have far too many positions to search, and a random board of them
has no short solution. So such a board is built around the solution of one lone red, and is searched
only a little deeper than the length that was asked for.
"""

from collections.abc import Iterator, Sequence
from math import comb

from gridbfs._dice import Dice
from gridbfs._errors import UsageError
from gridbfs._limits import whole_number
from gridbfs._model.puzzle import model_of
from gridbfs._model.recipe import Brief, Candidate
from gridbfs._words import counted
from gridbfs.puzzles._recipes.pieces import PieceRecipe

_FLOOR = ord(".")
_MOST_PLACEMENTS = 10**7  # for a search with no cap on its depth
_EXTRA_DEPTH = 2  # each move doubles the time
_LONE_TRIES = 40
_PLACING_TRIES = 300  # for each marble
_NEARBY = 4  # cells


class MarbleRecipe(PieceRecipe):
    """One red and one blue get the judges' walled rim, where it leaves them room."""

    options = ("reds", "blues")

    def __init__(self, brief: Brief, reds: int = 1, blues: int = 1) -> None:
        super().__init__(brief)
        rows, cols = brief.rows, brief.cols
        reds, blues = whole_number("reds", reds, least=1), whole_number("blues", blues)
        if reds + blues >= brief.size:
            marbles = counted(reds + blues, "marble")
            raise UsageError(f"{rows} x {cols} cells cannot hold {marbles} and a hole")
        self.pieces = b"O" + b"R" * reds + b"B" * blues
        if reds == blues == 1 and rows > 2 and (rows - 2) * (cols - 2) >= 3:
            self.margin = 1
        placements = comb(brief.size, reds) * comb(brief.size - reds, blues)
        if reds + blues > 2 and placements > _MOST_PLACEMENTS:
            self.most_moves = brief.moves + _EXTRA_DEPTH

    def starts(self, dice: Dice) -> Iterator[bytearray]:
        for _ in range(3):
            if self.most_moves is None:
                yield self.scattered(dice, self.margin, self.pieces)
            else:
                yield self._built_up(dice)

    def _built_up(self, dice: Dice) -> bytearray:
        lone = self._lone_red(dice)
        cells, moves = bytearray(model_of(lone.puzzle).board().cells), lone.moves or ""
        if cells.count(_FLOOR) < len(self.pieces):
            return self.scattered(dice, 0, self.pieces)
        trail = self.trail(lone.puzzle, moves)
        for marble in self.pieces[2:]:
            for place in self._places(dice, trail):
                if cells[place] == _FLOOR:
                    cells[place] = marble
                    if self.puzzle_of(cells).play(moves)[:2] == ("solved", moves):
                        break
                    cells[place] = _FLOOR
            else:
                cells[cells.index(_FLOOR)] = marble
        return cells

    def _lone_red(self, dice: Dice) -> Candidate:
        """A board with one marble, whose solution is as near to the length as a few tries give."""
        tried = []
        for _ in range(_LONE_TRIES):
            tried.append(self.played_forward(self.puzzle_of(self.scattered(dice, 0, b"OR")), None))
            if tried[-1].length == self.brief.moves:
                break
        return max(tried, key=lambda candidate: candidate.length or 0)

    def _places(self, dice: Dice, trail: Sequence[int]) -> Iterator[int]:
        """Cells to try: first anywhere, and then near the lone red's way."""
        rows, cols = self.brief.rows, self.brief.cols
        for _ in range(_PLACING_TRIES):
            yield dice.below(rows * cols)
        for _ in range(_PLACING_TRIES):
            stop = 2 * dice.below(len(trail) // 2)
            row = trail[stop] + dice.between(-_NEARBY, _NEARBY)
            col = trail[stop + 1] + dice.between(-_NEARBY, _NEARBY)
            if 0 <= row < rows and 0 <= col < cols:
                yield row * cols + col
