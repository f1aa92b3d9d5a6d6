"""Many puzzles at once, on threads or on any executor."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

from gridbfs._backends import choose, default_backend
from gridbfs._batch.ordered import checked_workers, named, ordered_map
from gridbfs._errors import GridBFSError, UsageTypeError
from gridbfs._limits import memory_limit, move_limit
from gridbfs._puzzles.base import Puzzle
from gridbfs._puzzles.solution import Solution

if TYPE_CHECKING:
    from concurrent.futures import Executor


def solve_many(
    puzzles: Iterable[Puzzle],
    max_moves: int | None = None,
    backend: str | None = None,
    workers: int | None = None,
    executor: "Executor | None" = None,
    max_memory: int | None = None,
) -> Iterator[Solution | None]:
    """Each puzzle's `solve()`, in order. It reads only a little ahead, so `puzzles` may be endless.

    `workers` is the number of threads, by default one for each core. With an `executor`, the work
    goes there in chunks, and `workers` says how many it runs at once. `max_memory` is for each
    search. An error comes after the answers before it, and names its board; see its `index`.

    >>> from gridbfs import TwoCoins
    >>> [found and found.moves for found in solve_many([TwoCoins("oo"), TwoCoins("o.o")])]
    ['L', 'L']
    """
    limit, memory = move_limit(max_moves), memory_limit(max_memory)
    workers = checked_workers(workers, executor)
    if not isinstance(puzzles, Iterable):
        raise UsageTypeError(
            f"solve_many takes an iterable of puzzles, not {type(puzzles).__name__}"
        )
    choose(backend)
    if executor is None and workers == 1:
        return _one_by_one(puzzles, backend, limit, memory)
    if executor is None:  # another process decides for itself
        backend = backend or default_backend()
    # Only the moves travel back from a worker.
    answers = ordered_map(
        partial(_moves, backend, limit, memory), puzzles, _cells, workers, executor
    )
    return (None if moves is None else Solution(puzzle, moves) for puzzle, moves in answers)


def _one_by_one(
    puzzles: Iterable[Puzzle], name: str | None, limit: int, memory: int
) -> Iterator[Solution | None]:
    backend, new = choose(name), object.__new__
    for index, puzzle in enumerate(puzzles):
        try:
            if not isinstance(puzzle, Puzzle):
                raise _not_a_puzzle(puzzle)
            moves = puzzle._search(backend, limit, memory)
        except GridBFSError as error:
            raise named(error, index) from None
        if moves is None:
            yield None
        else:  # calling Solution() would be a tenth of the time on a judge's board
            found = new(Solution)
            found._puzzle, found._moves = puzzle, moves
            yield found


def _moves(backend: str | None, limit: int, memory: int, puzzle: Puzzle) -> str | None:
    if not isinstance(puzzle, Puzzle):
        raise _not_a_puzzle(puzzle)
    return puzzle._search(choose(backend), limit, memory)


def _cells(puzzle: Any) -> int:
    return puzzle.rows * puzzle.cols if isinstance(puzzle, Puzzle) else 1


def _not_a_puzzle(item: object) -> UsageTypeError:
    return UsageTypeError(f"expected a puzzle such as WallBreak(board), not {type(item).__name__}")
