"""Searches with one thing wrong. A board on which one of them errs is a board worth feeding.

They model kinds of mistake, and no program's code: a program is only ever judged by its output.
"""

from collections.abc import Callable, Hashable, Sequence
from functools import cache

from gridbfs._board.model import MOVES
from gridbfs._model.play import Turn
from gridbfs._model.puzzle import Puzzle, model_of

Step = Callable[[Turn, str], Turn]
Keys = Callable[[Turn], Sequence[Hashable]]

# A wrong visited set may get lucky with one order of moves, so a trait holds it to several.
_ORDERS = ("DLRU", "URLD", "RDUL", "LUDR")


def _remembered_step(puzzle: Puzzle) -> Step:
    model = model_of(puzzle)
    return cache(lambda turn, move: model.step(turn.state, move))


def flawed_length(
    puzzle: Puzzle,
    cap: int | None,
    step: Step,
    keys: Keys = lambda turn: [turn],
    is_seen: Callable[[Sequence[bool]], bool] = all,
    order: str = MOVES,
) -> int | None:
    """A BFS that marks `keys(turn)`, and skips a turn if `is_seen` says so of those marks."""
    level = [model_of(puzzle).start()]
    if level[0].outcome == "solved":
        return 0
    seen, length = set(keys(level[0])), 0
    while level and length != cap:
        turns, level, length = level, [], length + 1
        for after in (step(turn, move) for turn in turns for move in order):
            if after.outcome == "solved":
                return length
            if after.outcome == "open" and not is_seen([key in seen for key in keys(after)]):
                seen.update(keys(after))
                level.append(after)
    return None


def fools_visited(
    puzzle: Puzzle,
    cap: int | None,
    keys: Keys,
    is_seen: Callable[[Sequence[bool]], bool] = all,
    counts_moves: bool = True,
) -> bool:
    """Whether this kind of visited set misses the optimum, whatever order it tries moves in."""
    found, step = puzzle.solve(cap), _remembered_step(puzzle)
    if found is None:
        return False
    cap = found.length if counts_moves else cap
    return all(flawed_length(puzzle, cap, step, keys, is_seen, order) is None for order in _ORDERS)


def fools_depth_first(puzzle: Puzzle, cap: int) -> bool:
    """Whether going deep first, and visiting nothing twice, mostly misses a win within the cap."""
    step = _remembered_step(puzzle)

    def misses(order: str, mark_early: bool) -> bool:
        stack, seen = [(model_of(puzzle).start(), 0)], set()
        while stack:
            turn, depth = stack.pop()
            if turn.outcome == "solved":
                return False
            if turn.outcome == "open" and depth < cap and (mark_early or turn not in seen):
                seen.add(turn)
                fresh = [after for move in order if (after := step(turn, move)) not in seen]
                stack += ((after, depth + 1) for after in fresh)
                seen.update(fresh if mark_early else ())
        return True

    if puzzle.solve(cap) is None:
        return False
    return all(sum(misses(order, early) for order in _ORDERS) >= 2 for early in (True, False))


def fools_rule(puzzle: Puzzle, cap: int | None, step: Step, counts_moves: bool) -> bool:
    """Whether playing by `step` changes the length or, if that is not printed, the verdict."""
    found, length = puzzle.solve(cap), flawed_length(puzzle, cap, step)
    return length != (found and found.length) if counts_moves else (length is None) != (not found)
