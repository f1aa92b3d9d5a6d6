"""Annealing: change the board a little, and keep the change unless it is much worse.

Only exact answers steer it, and only the seed is random, so the back end cannot change its course.
"""

from collections.abc import Callable
from math import inf

from gridbfs._board.model import STEPS, Cell, find_all
from gridbfs._design.measure import Measure, measure
from gridbfs._design.order import Order
from gridbfs._dice import Dice
from gridbfs._errors import GenerationError
from gridbfs._limits import check_cancelled
from gridbfs._puzzles.base import Puzzle
from gridbfs._words import counted

Watcher = Callable[[int, int, int | None], object]

_HEAT = 0.03  # the usual loss that is accepted, as a share of the length reached
_PATIENCE = 10_000  # steps with no gain, before a fresh start
_NEAR = [(0, 0), (0, 0), *STEPS.values()]


def anneal(order: Order, seed: int, watch: Watcher | None = None) -> Puzzle:
    dice, impossible = Dice(seed), order.recipe.why_impossible(order.moves)
    steps = min(order.steps, 300) if impossible else order.steps
    chain = _Chain(order, dice)
    best = chain.now
    for step in range(steps):
        if best.is_exact:
            break
        if step % 64 == 0:
            check_cancelled()
            if watch:
                watch(step, steps, None if best.moves is None else len(best.moves))
        if chain.idle > _PATIENCE:
            chain = _Chain(order, dice)
        chain.step()
        best = min(best, chain.now, key=_rank)
    if best.is_exact:
        return best.puzzle
    raise _failure(order, best, impossible or f"none turned up in {counted(steps, 'step')}")


def _rank(found: Measure) -> tuple[float, int]:
    return found.miss, found.solutions


def _failure(order: Order, best: Measure, cause: str) -> GenerationError:
    wanted = f"exactly {counted(order.moves, 'move')}" + " and one solution" * order.unique
    message = f"no {order.recipe.rows}x{order.recipe.cols} board with {wanted}: {cause}"
    if best.moves is None:
        return GenerationError(f"{message}; no board that was tried has a solution")
    nearest = counted(len(best.moves), "move")
    if best.miss == 0:
        nearest += f" and {counted(best.solutions, 'solution')}"
    return GenerationError(f"{message}; the best has {nearest}", best.puzzle)


class _Chain:
    """One run, from one starting board."""

    def __init__(self, order: Order, dice: Dice) -> None:
        self._order, self._dice, self._recipe = order, dice, order.recipe
        tried = []
        for cells in self._recipe.starts(dice):
            found = measure(order, cells)
            tried.append((found, cells))
            if found.moves is not None and len(found.moves) >= order.moves:
                del tried[:-1]
                break
        self.now, self._cells = min(tried, key=lambda each: _rank(each[0]))
        self._record = _rank(self.now)
        self._trail: tuple[str | None, list[Cell]] = None, []
        self.idle = 0

    def step(self) -> None:
        self.idle += 1
        cells = self._changed()
        if cells != self._cells and self._accepts(found := measure(self._order, cells)):
            self.now, self._cells = found, cells
            if _rank(found) < self._record:
                self._record, self.idle = _rank(found), 0

    def _accepts(self, found: Measure) -> bool:
        if _rank(found) <= _rank(self.now):
            return True
        if found.miss == inf or self.now.miss == 0:  # the length is right; only the count is left
            return found.miss <= 2 and self._dice.chance(0.003)
        heat = _HEAT * min(len(self.now.moves or ""), 60) + 0.1
        return self._dice.chance(0.368 ** ((found.miss - self.now.miss) / heat))

    def _changed(self) -> bytearray:
        """Move a piece, move a wall by one cell, or flip a cell."""
        dice, recipe, cells = self._dice, self._recipe, self._cells[:]
        floor, wall = recipe.letters
        row, col = self._somewhere()
        here, choice = row * recipe.cols + col, dice.unit()
        if not recipe.may_change(row, col):
            return cells
        if choice < 0.12 and recipe.pieces:
            there = dice.pick(find_all(bytes(cells), dice.pick(recipe.pieces)))
            cells[here], cells[there] = cells[there], cells[here]
        elif choice < 0.4:
            down, right = dice.pick(_NEAR[2:])
            if recipe.may_change(row + down, col + right):
                there = here + down * recipe.cols + right
                cells[here], cells[there] = cells[there], cells[here]
        elif cells[here] in recipe.letters:
            cells[here] = floor + wall - cells[here]
        return cells

    def _somewhere(self) -> Cell:
        """On a large board, most cells have no bearing on the solution, so look near it."""
        dice, recipe = self._dice, self._recipe
        if self.now.moves and (self._order.size > 200 or not recipe.pieces) and dice.chance(0.7):
            (row, col), (down, right) = self._on_the_way(self.now.moves), dice.pick(_NEAR)
            return row + down, col + right
        edge = recipe.margin
        return dice.between(edge, recipe.rows - 1 - edge), dice.between(
            edge, recipe.cols - 1 - edge
        )

    def _on_the_way(self, moves: str) -> Cell:
        puzzle = self.now.puzzle
        if puzzle._is_route:
            step, path = self._dice.below(len(moves)), puzzle._trace(moves)
            return path[step, 0], path[step, 1]
        if self._trail[0] != moves:
            self._trail = (
                moves,
                [cell for at in puzzle.play(moves).positions for cell in at if cell],
            )
        return self._dice.pick(self._trail[1])
