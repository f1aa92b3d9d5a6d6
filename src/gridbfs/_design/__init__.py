"""Boards made to order: `generate` and `generate_many`."""

from collections.abc import Iterator
from contextlib import closing
from os import urandom
from typing import TYPE_CHECKING, Any, TypeVar, cast

from gridbfs._batch.ordered import checked_workers
from gridbfs._design.annealing import Watcher, anneal
from gridbfs._design.order import place_order
from gridbfs._design.pack import Levels, Pack, plan_pack
from gridbfs._errors import UsageTypeError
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
    layout: Any = None,
    max_walls: int | None = None,
    rim: bool | None = None,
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

    `layout` is a board, a puzzle or a `Path` whose holes and walls are kept; its pieces are
    ignored. `max_walls` caps the walls, the layout's included and the rim's not. `rim` says whether
    a MarbleEscape is walled in.

    >>> from gridbfs import TwoCoins
    >>> generate(TwoCoins, 8, 8, moves=12, seed=1).solve().length
    12
    """
    if isinstance(moves, tuple | list):
        raise UsageTypeError("generate() makes one length; for a range, use generate_many()")
    options = {"breaks": breaks, "reds": reds, "blues": blues, "rim": rim}
    order = place_order(
        kind, rows, cols, moves, unique, steps, backend, max_memory, layout, max_walls, **options
    )
    return cast(Kind, anneal(order, first_seed(seed), progress))


def generate_many(
    kind: type[Kind],
    rows: int,
    cols: int,
    moves: int | tuple[int, int],
    count: int,
    seed: int | None = None,
    *,
    distinct: bool = False,
    workers: int | None = None,
    executor: "Executor | None" = None,
    progress: Watcher | None = None,
    **options: Any,
) -> Iterator[Kind]:
    """`generate` with each of `count` seeds from `seed` up, in order. It takes the same options.

    With `distinct`, a board that repeats an earlier one, even mirrored or turned, is replaced;
    GenerationError says when no other turns up. `moves=(5, 34)` rises from 5 moves to 34 over the
    boards, and implies `distinct`.

    Much of the search is Python, so pass a ProcessPoolExecutor to use several cores. `workers`
    says how many jobs the executor runs at once. `progress` is called during each board's search,
    from the thread that does it. With an executor it is called here, once as each board arrives.

    >>> from gridbfs import TwoCoins
    >>> [level.solve().length for level in generate_many(TwoCoins, 8, 8, (4, 12), 3, seed=1)]
    [4, 8, 12]
    """
    least, most = _ends(moves)
    order = place_order(kind, rows, cols, least, **options)
    pack = plan_pack(order, most, whole_number("count", count), first_seed(seed), bool(distinct))
    if workers is None and executor is None:
        workers = 1
    watch = progress if executor is None else None
    levels = pack.levels(pack.drafts(checked_workers(workers, executor), executor, watch), watch)
    if progress and executor is not None:
        levels = _announced(pack, levels, progress)
    return cast(Iterator[Kind], levels)


def _ends(moves: Any) -> tuple[int, int | None]:
    if not isinstance(moves, tuple | list | range):
        return moves, None
    if isinstance(moves, range) or len(moves) != 2:
        raise UsageTypeError(f"moves must be a number, or a pair such as (5, 34), not {moves!r}")
    return whole_number("moves", moves[0]), whole_number("moves", moves[1])


def _announced(pack: Pack, levels: Levels, progress: Watcher) -> Levels:
    with closing(levels):
        for index, puzzle in enumerate(levels):
            progress(pack.order.steps, pack.order.steps, pack.moves_at(index))
            yield puzzle


def first_seed(seed: int | None) -> int:
    return int.from_bytes(urandom(4)) if seed is None else whole_number("seed", seed)
