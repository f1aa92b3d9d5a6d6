"""Boards for marble escape.

Many marbles on a large board have far too many positions to search, and a random board of them
has no short solution. So such a board is built around the solution of one lone red, and is searched
only a little deeper than the length that was asked for.
"""

from collections.abc import Iterator, Sequence
from math import comb

from gridbfs._board.model import rim_of
from gridbfs._errors import UsageError, UsageTypeError
from gridbfs._limits import whole_number
from gridbfs._model.generator import Candidate, Request
from gridbfs._model.puzzle import board_of
from gridbfs._rng import Rng
from gridbfs._words import counted
from gridbfs.puzzles._generators.pieces import PieceGenerator
from gridbfs.puzzles.marbles import LEGEND

_FLOOR, _WALL, _HOLE = LEGEND.letters[:3]
_MOST_PLACEMENTS = 10**7  # with more placements than this, the search depth is capped
_EXTRA_DEPTH = 2  # moves searched past the wanted length; each doubles the time
_LONE_TRIES = 40
_PLACING_TRIES = 300  # for each marble
_NEARBY = 4  # how many cells from the first red's path count as near it


class MarbleGenerator(PieceGenerator):
    """The generator for marbles. It adds one hole, anywhere, unless the layout has some."""

    options = ("reds", "blues", "rim")

    def __init__(
        self, request: Request, reds: int = 1, blues: int = 1, rim: bool | None = None
    ) -> None:
        reds, blues = whole_number("reds", reds, least=1), whole_number("blues", blues)
        super().__init__(request, _has_rim(request, rim, is_pair=reds == blues == 1))
        self._hole = b"" if _HOLE in self.constraints.fixed.values() else b"O"
        wanted = counted(reds + blues, "marble") + (" and a hole" if self._hole else "")
        self.check_room(len(self._hole) + reds + blues, wanted)
        self.pieces = self._hole + b"R" * reds + b"B" * blues
        placements = comb(request.size, reds) * comb(request.size - reds, blues)
        if reds + blues > 2 and placements > _MOST_PLACEMENTS:
            self.most_moves = request.moves + _EXTRA_DEPTH

    def initial_boards(self, rng: Rng) -> Iterator[bytearray]:
        for _ in range(3):
            if self.most_moves is None:
                yield self.scattered(rng, self.constraints.margin, self.pieces)
            else:
                yield self._built_up(rng)

    def _built_up(self, rng: Rng) -> bytearray:
        """Start from a board with one red, and add each marble where the same moves still win."""
        lone = self._lone_red(rng)
        cells, moves = bytearray(board_of(lone.puzzle).cells), lone.moves or ""
        if cells.count(_FLOOR) < len(self.pieces):
            return self.scattered(rng, self.constraints.margin, self.pieces)
        visited = self.visited(lone.puzzle, moves)
        for marble in self.pieces[len(self._hole) + 1 :]:
            for place in self._places(rng, visited):
                if cells[place] == _FLOOR:
                    cells[place] = marble
                    if self.puzzle_of(cells).play(moves)[:2] == ("solved", moves):
                        break
                    cells[place] = _FLOOR
            else:
                cells[cells.index(_FLOOR)] = marble
        return cells

    def _lone_red(self, rng: Rng) -> Candidate:
        """A board with one marble, whose solution is as near to the length as a few tries give."""
        tried = []
        for _ in range(_LONE_TRIES):
            cells = self.scattered(rng, self.constraints.margin, self._hole + b"R")
            tried.append(self.played_forward(self.puzzle_of(cells), None))
            if tried[-1].length == self.request.moves:
                break
        return max(tried, key=lambda candidate: candidate.length or 0)

    def _places(self, rng: Rng, visited: Sequence[int]) -> Iterator[int]:
        """Yield flat cells to try for a marble: first anywhere, then near the first red's path."""
        rows, cols = self.request.rows, self.request.cols
        for _ in range(_PLACING_TRIES):
            yield rng.randrange(rows * cols)
        for _ in range(_PLACING_TRIES):
            stop = 2 * rng.randrange(len(visited) // 2)
            row = visited[stop] + rng.randint(-_NEARBY, _NEARBY)
            col = visited[stop + 1] + rng.randint(-_NEARBY, _NEARBY)
            if 0 <= row < rows and 0 <= col < cols:
                yield row * cols + col


def _has_rim(request: Request, rim: bool | None, is_pair: bool) -> bool:
    """Decide whether walls surround the board.

    By default a layout decides. Without one, a board of one red and one blue gets a rim, as on the
    judge, if that leaves room for both and a hole.
    """
    if rim not in (None, True, False):
        raise UsageTypeError(f"rim must be True, False or None, not {rim!r}")
    if request.layout is None:
        has_room = request.rows > 2 and (request.rows - 2) * (request.cols - 2) >= 3
        return (is_pair and has_room) if rim is None else bool(rim)
    edge = rim_of(request.layout.cells, request.layout.cols)
    if rim and _HOLE in edge:
        raise UsageError("a rim would cover a hole on the layout's edge")
    if edge == {_WALL} and not rim and rim is not None:
        raise UsageError("the layout shows a rim, so its boards cannot be without one")
    return bool(rim) or edge == {_WALL}
