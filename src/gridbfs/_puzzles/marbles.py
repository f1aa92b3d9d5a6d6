"""Marble escape (Baekjoon 13459, 13460, 15644 and 15653), and ThinkFun's Tilt."""

from gridbfs._backends.counts import Counts
from gridbfs._backends.pieces import MARBLES, Placement
from gridbfs._board.model import STEPS, Cell, Legend
from gridbfs._errors import BoardError
from gridbfs._puzzles.pieces import PiecePuzzle
from gridbfs._puzzles.play import Turn

RED, BLUE, HOLE = b"RBO"


class MarbleEscape(PiecePuzzle):
    """Each tilt rolls every marble until it stops. Sink all the reds, and no blue.

    A board has one or more reds, any number of blues and one or more holes. Its edge is a wall.

    >>> MarbleEscape(["..B", ".#.", "RO."]).solve().moves
    'R'
    """

    __slots__ = ()

    _legend = Legend(
        {".": "floor", "#": "wall", "O": "hole", "R": "red", "B": "blue"}, {"G": "R", "*": "#"}
    )
    _moving = b"RB"
    _rules = """\
tilt the board to sink every red marble and no blue one
    3 4      rows and columns (optional)
    R..#     . floor   # or * wall   O hole
    B.O.     R or G red (one or more)   B blue (any number)
    .#.."""

    def _validate(self) -> None:
        if RED not in self._cells:
            raise BoardError("the board has no red marble ('R'); it needs at least 1")
        if HOLE not in self._cells:
            raise BoardError("the board has no hole ('O'); it needs at least 1")

    def _step(self, turn: Turn, move: str) -> Turn:
        down, right = STEPS[move]
        rolling = [(cell, index) for index, cell in enumerate(turn.position) if cell]
        position = list(turn.position)
        resting: set[Cell | None] = set()
        for cell, index in sorted(rolling, reverse=down + right > 0):  # the leading marble first
            position[index] = self._rolled(cell, down, right, resting)
            resting.add(position[index])
        reds = self._cells.count(RED)
        if not all(position[reds:]):
            return Turn(tuple(position), "lost", "a blue marble drops into a hole")
        return Turn(tuple(position), "open" if any(position[:reds]) else "solved")

    def _rolled(self, cell: Cell, down: int, right: int, resting: set[Cell | None]) -> Cell | None:
        while True:
            ahead = cell[0] + down, cell[1] + right
            if not self._has(*ahead) or ahead in resting or self._letter(*ahead) == "#":
                return cell
            if self._letter(*ahead) == "O":
                return None
            cell = ahead

    def _search(self, backend: str, limit: int, memory: int) -> str | None:
        return MARBLES[backend].solve(self._cells, self._rows, self._cols, limit, memory)

    def _is_pair(self) -> bool:
        return self._cells.count(RED) == self._cells.count(BLUE) == 1

    def _analyze(self, backend: str, memory: int) -> Counts:
        return MARBLES[backend].analyze(self._cells, self._rows, self._cols, memory, True)

    def _hardest(self, backend: str, memory: int) -> Placement | None:
        if not self._is_pair():
            reds, blues = self._cells.count(RED), self._cells.count(BLUE)
            raise BoardError(
                f"hardest() places one red and one blue marble; the board has {reds} and {blues}"
            )
        return MARBLES[backend].hardest(self._cells, self._rows, self._cols, memory)
