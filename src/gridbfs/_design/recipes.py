"""For each puzzle: which cells the search may change, and the boards that it starts from."""

from collections.abc import Callable, Iterator
from typing import ClassVar

from gridbfs._board.model import Board
from gridbfs._design import layouts
from gridbfs._dice import Dice
from gridbfs._errors import UsageError
from gridbfs._limits import whole_number
from gridbfs._puzzles import MarbleEscape, Puzzle, TwoCoins, WallBreak
from gridbfs._words import counted


class Recipe:
    options: ClassVar[tuple[str, ...]] = ()
    letters: ClassVar[bytes] = b".#"  # floor and wall

    def __init__(self, rows: int, cols: int, pieces: bytes = b"", margin: int = 0) -> None:
        self.rows, self.cols = rows, cols
        self.pieces = pieces
        self.margin = margin  # 1 keeps the rim as it is
        self.breaks: int | None = None

    def board(self, cells: bytes | bytearray) -> Board:
        return Board(self.rows, self.cols, bytes(cells), self.breaks)

    def may_change(self, row: int, col: int) -> bool:
        edge = self.margin
        return edge <= row < self.rows - edge and edge <= col < self.cols - edge

    def why_impossible(self, moves: int) -> str | None:
        return None if moves else "the puzzle takes at least one move"

    def starts(self, dice: Dice) -> Iterator[bytearray]:
        """A few boards, the more natural first. The first that is long enough is taken."""
        for _ in range(3):
            yield self._scattered(dice, self.margin)

    def _scattered(self, dice: Dice, margin: int) -> bytearray:
        cells = layouts.noise(dice, self.rows, self.cols, 0.2, self.letters)
        if margin:
            layouts.wall_in(cells, self.cols, self.letters[1])
        layouts.scatter(dice, cells, self.cols, margin, self.pieces)
        return cells


class Coins(Recipe):
    def __init__(self, rows: int, cols: int) -> None:
        if rows * cols < 2:
            raise UsageError("one cell cannot hold two coins")
        super().__init__(rows, cols, b"oo")

    def starts(self, dice: Dice) -> Iterator[bytearray]:
        """Few ways out make long solutions."""
        for gaps in (3, 2, 1):
            cells = self._scattered(dice, int(min(self.rows, self.cols) >= 4))
            layouts.open_gaps(dice, cells, self.cols, gaps, self.letters)
            yield cells


class Marbles(Recipe):
    """One red and one blue get the judges' walled rim, where it leaves them room."""

    options = ("reds", "blues")

    def __init__(self, rows: int, cols: int, reds: int = 1, blues: int = 1) -> None:
        reds, blues = whole_number("reds", reds, least=1), whole_number("blues", blues)
        if reds + blues >= rows * cols:
            marbles = counted(reds + blues, "marble")
            raise UsageError(f"{rows} x {cols} cells cannot hold {marbles} and a hole")
        walled = reds == blues == 1 and rows > 2 and (rows - 2) * (cols - 2) >= 3
        super().__init__(rows, cols, b"O" + b"R" * reds + b"B" * blues, int(walled))


class Walls(Recipe):
    """From corner to corner, as on the judge."""

    options = ("breaks",)
    letters = b"01"

    def __init__(self, rows: int, cols: int, breaks: int = 1) -> None:
        super().__init__(rows, cols)
        self.breaks = whole_number("breaks", breaks)

    def may_change(self, row: int, col: int) -> bool:
        return super().may_change(row, col) and 0 < row + col < self.rows + self.cols - 2

    def why_impossible(self, moves: int) -> str | None:
        least = self.rows + self.cols - 2
        if moves < least or (moves - least) % 2:
            return f"from corner to corner takes {least} moves, or {least + 2}, {least + 4}..."
        return None

    def starts(self, dice: Dice) -> Iterator[bytearray]:
        """Corridors stay long only if the walls between them are too thick to break often."""
        rows, cols, thick = self.rows, self.cols, min(self.breaks or 0, self.rows + self.cols) + 1
        boards: tuple[Callable[[], bytearray], ...] = (
            lambda: layouts.noise(dice, rows, cols, 0.35, self.letters),
            *[lambda: layouts.maze(dice, rows, cols, 1)] * 2,
            *[lambda: layouts.maze(dice, rows, cols, thick)] * 4,
            lambda: layouts.serpentine(rows, cols, 1),
            lambda: layouts.serpentine(rows, cols, thick),
        )
        for make in boards:
            cells = make()
            cells[0] = cells[-1] = self.letters[0]
            yield cells


RECIPES: dict[type[Puzzle], type[Coins | Marbles | Walls]] = {
    TwoCoins: Coins,
    MarbleEscape: Marbles,
    WallBreak: Walls,
}
