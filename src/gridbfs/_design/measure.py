"""How near a board is to an order.

A layout is worth as much as its best placement of the pieces. So on a small board two pieces are
placed by `hardest`, and a puzzle that is too long is played forward until it is just long enough:
each move of a shortest solution shortens the optimum by exactly one.
"""

from collections import Counter
from typing import NamedTuple

from gridbfs._backends import choose
from gridbfs._board.model import STEPS
from gridbfs._design.order import Order
from gridbfs._puzzles import Puzzle, WallBreak
from gridbfs._puzzles.pieces import PiecePuzzle

_MOST_PLACED_CELLS = 200  # `hardest` takes time in the square of this


class Measure(NamedTuple):
    puzzle: Puzzle
    moves: str | None  # its solution
    miss: float  # how many moves it is off by
    solutions: int = 1  # counted only if it does not miss, and the order wants one

    @property
    def is_exact(self) -> bool:
        return self.miss == 0 and self.solutions == 1


def measure(order: Order, cells: bytearray) -> Measure:
    puzzle = order.kind(order.recipe.board(cells))
    if isinstance(puzzle, PiecePuzzle) and order.size <= _MOST_PLACED_CELLS and puzzle._is_pair():
        puzzle = puzzle.hardest(order.backend, order.memory) or puzzle
    moves = puzzle._search(choose(order.backend), 2**31, order.memory)
    if moves is None:
        return Measure(puzzle, None, float("inf"))
    if len(moves) > order.moves > 0 and isinstance(puzzle, PiecePuzzle):
        position = puzzle.play(moves[: -order.moves]).positions[-1]
        if all(position):
            puzzle = puzzle._placed([cell[0] * puzzle.cols + cell[1] for cell in position if cell])
            moves = moves[-order.moves :]
    if len(moves) == order.moves and order.unique:
        return Measure(puzzle, moves, 0, _count_solutions(order, puzzle))
    return Measure(puzzle, moves, abs(len(moves) - order.moves))


def _count_solutions(order: Order, puzzle: Puzzle) -> int:
    if isinstance(puzzle, PiecePuzzle):
        return puzzle.analyze(order.backend, order.memory).solutions
    assert isinstance(puzzle, WallBreak)
    return _count_routes(order, puzzle)


def _count_routes(order: Order, puzzle: WallBreak) -> int:
    """Walk level by level, among the cells from which the goal may still be reached in time."""
    to_goal = puzzle.distances([puzzle.goal], order.backend, order.memory)
    ways = {(puzzle.start, puzzle.breaks): 1}
    seen = set(ways)
    for left in reversed(range(order.moves)):
        following: Counter[tuple[tuple[int, int], int]] = Counter()
        for ((row, col), breaks), count in ways.items():
            for down, right in STEPS.values():
                cell = row + down, col + right
                if puzzle._has(*cell) and 0 <= to_goal[cell] <= left:
                    state = cell, breaks - puzzle._is_wall(cell)
                    if state[1] >= 0 and state not in seen:
                        following[state] += count
        seen.update(following)
        ways = following
    return sum(ways.values())
