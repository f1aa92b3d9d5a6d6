"""Boards for wall break."""

from collections.abc import Iterator, Mapping
from functools import partial

from gridbfs import _layouts as layouts
from gridbfs._board.model import Board
from gridbfs._judge.edits import transposed
from gridbfs._judge.families.family import Families, Named, Trait, drawn
from gridbfs._judge.families.flaws import fools_visited
from gridbfs.puzzles.walls import WallBreak


class WallFamilies(Families):
    least_side = 1
    hunt_side = 7

    @property
    def _most_breaks(self) -> int:
        return (self.problem.breaks or [1])[-1]

    def _board(self, rows: int, cols: int, cells: bytearray, breaks: int) -> Board:
        cells[0] = cells[-1] = layouts.FLOOR
        return Board(rows, cols, bytes(cells), breaks)

    def edges(self) -> Iterator[Named]:
        most = self._most_breaks
        for name, rows, breaks in (
            ("one-cell", ["0"], 1),
            ("no-walls", ["00"], 1),
            ("one-wall", ["010"], 1),
            ("one-wall-too-many", ["0110"], 1),
            ("no-walls", ["00", "00"], 1),
            ("either-wall", ["01", "10"], 1),
            ("two-walls-apart", ["01010"], 1),
            ("one-cell", ["0"], most),
            ("breaks-to-spare", ["010"], most),
            ("two-breaks", ["0110"], min(2, most)),
            ("two-digit-side", ["0" * 10], 1),
            ("all-the-breaks", ["0" + "1" * most + "0"], most),
            ("one-wall-too-many", ["0" + "1" * most + "10"], most),
        ):
            yield from ((name, view) for view in self.views(drawn(*rows, breaks=breaks), 2))

    def traits(self) -> Mapping[str, Trait]:
        traits: dict[str, Trait] = {
            "saved-break": self._needs_a_saved_break,
            "saved-break-shorter": lambda b: (
                self._detour_exists(b) and self._needs_a_saved_break(b)
            ),
            "break-beats-detour": self._detour_exists,
            "one-break-short": lambda b: self._with(b, +1) != self._with(b, 0),
            "turns-back": self._turns_back,
            "breaks-backwards": self._breaks_backwards,
            "no-route": lambda b: min(b.rows, b.cols) > 2 and self.length(b) is None,
        }
        if self._most_breaks > 1:
            traits["saved-breaks"] = lambda b: b.allowance != 1 and self._needs_a_saved_break(b)
            traits["last-break-counts"] = partial(self._spends_all, 3)
        return traits

    def _with(self, board: Board, more: int) -> int | None:
        return self.length(board._replace(allowance=(board.allowance or 1) + more))

    def _needs_a_saved_break(self, board: Board) -> bool:
        """Some cell must be reached twice, the second time with more breaks left."""
        return fools_visited(WallBreak(board), None, lambda turn: turn.state[:1])

    def _detour_exists(self, board: Board) -> bool:
        return self._with(board, -1) not in (None, self._with(board, 0))

    def _spends_all(self, least: int, board: Board) -> bool:
        return (board.allowance or 1) >= least and self._with(board, -1) != self._with(board, 0)

    def _turns_back(self, board: Board) -> bool:
        return (self.length(board) or 0) > board.rows + board.cols - 2

    def _breaks_backwards(self, board: Board) -> bool:
        found = WallBreak(board).solve() if self._turns_back(board) else None
        if found is None:
            return False
        steps = zip(found.moves, found.path[1:], strict=True)
        return any(move in "LU" and cell in found.broken for move, cell in steps)

    def built(self, number: int) -> Iterator[Named]:
        dice = self.dice
        for _ in range(3):
            breaks = dice.between(1, self._most_breaks)
            rows, cols = dice.between(1, 3), dice.between(10, 40)
            cells = layouts.noise(dice, rows, cols, dice.pick([0.1, 0.3, 0.5]), b"01")
            yield "thin", dice.pick(self.views(self._board(rows, cols, cells, breaks), 2))
        side, breaks = min(self.side, 21 + 10 * min(number, 4)), dice.between(1, self._most_breaks)
        corridor = self._board(side, side, layouts.serpentine(side, side, 2), 1)
        yield "long-corridor", dice.pick(self.views(corridor, 4))
        yield "maze", self._board(side, side, layouts.maze(dice, side, side, 1), breaks)

    def random(self, side: int) -> Board:
        dice = self.dice
        rows, cols = dice.some([dice.between(1, side), dice.between((side + 1) // 2, side)], 2)
        breaks = min(self._most_breaks, dice.pick([1, 1, 1, 2, 2, 3, dice.between(1, side)]))
        if dice.chance(0.5):
            cells = layouts.noise(dice, rows, cols, dice.pick([0.2, 0.4, 0.5, 0.7]), b"01")
        else:  # corridors, with some cells flipped
            cells = layouts.maze(dice, rows, cols, dice.between(1, 2))
            for _ in range(dice.below(2 + rows * cols // 6)):
                cell = dice.below(rows * cols)
                cells[cell] = layouts.WALL if cells[cell] == layouts.FLOOR else layouts.FLOOR
        return dice.pick(self.views(self._board(rows, cols, cells, breaks), 4))

    def largest(self) -> Iterator[Named]:
        """From quick to slow for a right program."""
        dice, side, most = self.dice, self.side, self._most_breaks
        row = self._board(1, side, bytearray(b"0" * side), most)
        yield "full-width", row
        yield "full-height", transposed(row)
        medium = min(side, 120)
        yield "many-walls", self._board(medium, medium, _pillars(medium), most)
        yield "full-size-open", self._board(side, side, bytearray(b"0" * side * side), most)
        yield "full-size-walls", self._board(side, side, bytearray(b"1" * side * side), most)
        yield "full-size-serpentine", self._board(side, side, layouts.serpentine(side, side, 1), 1)
        sealed = _pillars(side)
        for line in range(max(0, side - most - 2), side):
            sealed[line * side + max(0, side - most - 2) : (line + 1) * side] = b"1" * min(
                side, most + 2
            )
        yield (
            "full-size-random",
            self._board(side, side, layouts.noise(dice, side, side, 0.3, b"01"), most),
        )
        yield "full-size-sealed", self._board(side, side, sealed, most)
        yield (
            "full-size-serpentine",
            transposed(self._board(side, side, layouts.serpentine(side, side, 1), most)),
        )


def _pillars(side: int) -> bytearray:
    """A wall in each square of four cells: many walls to try, and none in the way."""
    rows = b"0" * side, (b"01" * side)[:side]
    return bytearray(b"".join(rows[row % 2] for row in range(side)))


FAMILIES = WallFamilies
