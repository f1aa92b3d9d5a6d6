"""Two coins (Baekjoon 16197)."""

from gridbfs._backends.counts import Counts
from gridbfs._backends.pieces import COINS, Placement
from gridbfs._board.model import STEPS, Cell, Legend
from gridbfs._errors import BoardError
from gridbfs._puzzles.pieces import PiecePuzzle
from gridbfs._puzzles.play import Turn
from gridbfs._words import counted


class TwoCoins(PiecePuzzle):
    """Each press moves both coins one cell. Drop exactly one of them off the board.

    >>> TwoCoins(["###", ".o.", "#.#", ".o.", "###"]).solve().moves
    'DLL'
    """

    __slots__ = ()

    _legend = Legend({".": "floor", "#": "wall", "o": "coin"}, {})
    _moving = b"o"
    _rules = """\
drop exactly one of two coins off the board; a press moves both
    2 3      rows and columns (optional)
    #o#      . floor   # wall   o coin
    .o#"""

    def _validate(self) -> None:
        if self._cells.count(b"o") != 2:
            count = self._cells.count(b"o")
            cause = f"the board has {counted(count, 'coin')} ('o'); it needs exactly 2"
            if count > 2:
                cause += f", and a third is at {self._pieces()[2][1]}"
            raise BoardError(cause)

    def _step(self, turn: Turn, move: str) -> Turn:
        position = tuple(coin and self._pushed(coin, move) for coin in turn.position)
        if not any(position):
            return Turn(position, "lost", "both coins fall")
        return Turn(position, "open" if all(position) else "solved")

    def _pushed(self, coin: Cell, move: str) -> Cell | None:
        down, right = STEPS[move]
        ahead = coin[0] + down, coin[1] + right
        if not self._has(*ahead):
            return None
        return coin if self._letter(*ahead) == "#" else ahead

    def _search(self, backend: str, limit: int, memory: int) -> str | None:
        return COINS[backend].solve(self._cells, self._rows, self._cols, limit, memory)

    def _analyze(self, backend: str, memory: int) -> Counts:
        return COINS[backend].analyze(self._cells, self._rows, self._cols, memory, True)

    def _hardest(self, backend: str, memory: int) -> Placement | None:
        return COINS[backend].hardest(self._cells, self._rows, self._cols, memory)
