"""Many puzzles at once, on threads or on any executor."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

from gridbfs._backends import choose
from gridbfs._batch.ordered import checked_workers, ordered_map
from gridbfs._errors import UsageTypeError
from gridbfs._limits import cost_limit, memory_limit, moves_limit
from gridbfs._model.puzzle import Puzzle, checked_puzzle, solve_each
from gridbfs._model.solution import Solution

if TYPE_CHECKING:
    from concurrent.futures import Executor


def solve_many(
    puzzles: Iterable[Puzzle],
    max_moves: int | None = None,
    backend: str | None = None,
    workers: int | None = None,
    executor: "Executor | None" = None,
    max_memory: int | None = None,
    *,
    max_cost: float | None = None,
) -> Iterator[Solution | None]:
    """Each puzzle's `solve()`, in order. It reads only a little ahead, so `puzzles` may be endless.

    `workers` is the number of threads, by default one for each core. With an `executor`, the work
    goes there in chunks, and `workers` says how many it runs at once. `max_memory` is for each
    search. An error comes after the answers before it, and names its board; see its `index`.

    >>> from gridbfs import TwoCoins
    >>> [found and found.moves for found in solve_many([TwoCoins("oo"), TwoCoins("o.o")])]
    ['L', 'L']
    """
    moves_limit(max_moves), cost_limit(max_cost)  # so that a bad one raises now
    memory, workers = memory_limit(max_memory), checked_workers(workers, executor)
    if not isinstance(puzzles, Iterable):
        raise UsageTypeError(
            f"solve_many takes an iterable of puzzles, not {type(puzzles).__name__}"
        )
    chosen = choose(backend)
    if executor is None:  # another process decides for itself
        backend = chosen
    if executor is None and workers == 1:
        return solve_each(puzzles, max_moves, backend, memory, max_cost)
    moves_of = partial(_moves_of, max_moves, backend, memory, max_cost)
    answers = ordered_map(moves_of, puzzles, _cells, workers, executor)
    return (None if moves is None else Solution(puzzle, moves) for puzzle, moves in answers)


def _moves_of(
    max_moves: int | None, backend: str | None, memory: int, max_cost: float | None, puzzle: Puzzle
) -> str | None:
    """Only the moves travel back from a worker."""
    found = Puzzle.solve(checked_puzzle(puzzle), max_moves, backend, memory, max_cost=max_cost)
    return None if found is None else found.moves


def _cells(puzzle: Any) -> int:
    return puzzle.rows * puzzle.cols if isinstance(puzzle, Puzzle) else 1
