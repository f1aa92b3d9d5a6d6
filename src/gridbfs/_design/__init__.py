"""Boards made to order: `generate` and `generate_many`."""

from collections.abc import Iterator
from contextlib import closing
from functools import partial
from os import urandom
from typing import TYPE_CHECKING, Any, TypeVar, cast

from gridbfs._batch.ordered import checked_workers, ordered_map
from gridbfs._design.annealing import Watcher, anneal
from gridbfs._design.order import Order, place_order
from gridbfs._limits import whole_number
from gridbfs._model.puzzle import Puzzle

if TYPE_CHECKING:
    from concurrent.futures import Executor

Kind = TypeVar("Kind", bound=Puzzle)


def generate(
    kind: type[Kind],
    rows: int,
    cols: int,
    moves: int,
    seed: int | None = None,
    unique: bool = False,
    *,
    breaks: int | None = None,
    reds: int | None = None,
    blues: int | None = None,
    steps: int | None = None,
    backend: str | None = None,
    max_memory: int | None = None,
    progress: Watcher | None = None,
) -> Kind:
    """A puzzle of class `kind` whose shortest solution has exactly `moves` moves.

    With `unique`, it has only one that short. `breaks` is for WallBreak, and `reds` and `blues`
    are for MarbleEscape; each is 1 by default. The search tries `steps` boards, and then raises
    GenerationError with the nearest that it reached. Within one release, a seed gives the same
    board everywhere. `progress(step, steps, nearest_length)` is called now and then.

    >>> from gridbfs import TwoCoins
    >>> generate(TwoCoins, 8, 8, moves=12, seed=1).solve().length
    12
    """
    options = {"breaks": breaks, "reds": reds, "blues": blues}
    order = place_order(kind, rows, cols, moves, unique, steps, backend, max_memory, **options)
    return cast(Kind, anneal(order, first_seed(seed), progress))


def generate_many(
    kind: type[Kind],
    rows: int,
    cols: int,
    moves: int,
    count: int,
    seed: int | None = None,
    *,
    workers: int | None = None,
    executor: "Executor | None" = None,
    progress: Watcher | None = None,
    **options: Any,
) -> Iterator[Kind]:
    """`generate` with each of `count` seeds from `seed` up, in order. It takes the same options.

    Much of the search is Python, so pass a ProcessPoolExecutor to use several cores. `workers`
    says how many jobs the executor runs at once. `progress` is called during each board's search,
    from the thread that does it. With an executor it is called here, once as each board arrives.
    """
    order, first = place_order(kind, rows, cols, moves, **options), first_seed(seed)
    seeds = range(first, first + whole_number("count", count))
    if workers is None and executor is None:
        workers = 1
    made = anneal_each(order, seeds, checked_workers(workers, executor), executor, progress)
    return cast(Iterator[Kind], made)


def anneal_each(
    order: Order,
    seeds: range,
    workers: int,
    executor: "Executor | None",
    progress: Watcher | None = None,
) -> Iterator[Puzzle]:
    make = partial(anneal, order, watch=progress if executor is None else None)
    with closing(ordered_map(make, seeds, lambda _: order.brief.size, workers, executor)) as made:
        for _, puzzle in made:
            if progress and executor is not None:
                progress(order.steps, order.steps, order.brief.moves)
            yield puzzle


def first_seed(seed: int | None) -> int:
    return int.from_bytes(urandom(4)) if seed is None else whole_number("seed", seed)
