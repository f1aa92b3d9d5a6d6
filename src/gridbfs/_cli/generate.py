"""Print boards whose shortest solution has exactly the moves asked for.

Board n of --count, from 0, is the board of seed S + n. If the search falls short, the nearest
board goes to standard error and the exit status is 3.
"""

import re
import signal
import sys
from argparse import ArgumentTypeError, Namespace
from collections.abc import Generator
from contextlib import closing

from gridbfs._batch.ordered import checked_workers
from gridbfs._cli import options
from gridbfs._cli.progress import Progress
from gridbfs._cli.puzzles import class_of
from gridbfs._design import anneal_each, first_seed
from gridbfs._design.annealing import anneal
from gridbfs._design.order import Order, place_order
from gridbfs._errors import GenerationError
from gridbfs._model.puzzle import Puzzle, recipe_of

_MOST_WINDOWS_WORKERS = 61  # ProcessPoolExecutor refuses more


def configure(parser: options.Parser) -> None:
    options.add_puzzle(parser, recipe_of, own_too=False)
    whole, positive = options.at_least(0), options.at_least(1)
    parser.add_argument("--size", required=True, type=_size, metavar="RxC", help="such as 10x10")
    parser.add_argument("--moves", required=True, type=whole, metavar="N", help="the optimum")
    parser.add_argument("--seed", type=whole, metavar="S", help="default: a random one")
    parser.add_argument("--count", type=positive, default=1, metavar="C", help="boards to make")
    parser.add_argument("--unique", action="store_true", help="only one shortest solution")
    parser.add_argument("--breaks", type=whole, metavar="K", help="walls (default 1)")
    parser.add_argument("--reds", type=positive, metavar="N", help="marbles (default 1)")
    parser.add_argument("--blues", type=whole, metavar="N", help="marbles (default 1)")
    parser.add_argument("--steps", type=positive, metavar="N", help="boards to try for each one")
    parser.add_argument("--workers", type=positive, metavar="N", help="default: one a core")
    options.add_search_options(parser, max_moves=False)


def run(args: Namespace) -> int:
    names = ("unique", "steps", "backend", "max_memory", "breaks", "reds", "blues")
    given = {name: getattr(args, name) for name in names}
    rows, cols = args.size
    order = place_order(class_of(args.puzzle, recipe_of), rows, cols, args.moves, **given)
    seed = first_seed(args.seed)
    if args.seed is None and sys.stderr.isatty():
        print(f"seed {seed}", file=sys.stderr)
    seeds = range(seed, seed + args.count)
    workers = min(checked_workers(args.workers, None), args.count)
    if sys.platform == "win32":
        workers = min(workers, _MOST_WINDOWS_WORKERS)
    try:
        with Progress(" steps" if args.count == 1 else " boards", args.count) as progress:
            made = _here(order, seeds, progress) if workers == 1 else _pooled(order, seeds, workers)
            with closing(made):
                for number, puzzle in enumerate(made, 1):
                    progress.print(str(puzzle).rstrip() + "\n" * (number < args.count))
                    sys.stdout.flush()  # the next board may be long in coming
                    progress.done = number
    except GenerationError as error:
        print(error.best or "", end="", file=sys.stderr)
        raise
    return options.DONE


def _here(order: Order, seeds: range, progress: Progress) -> Generator[Puzzle, None, None]:
    def watch(step: int, steps: int, nearest: int | None) -> None:
        progress.note = f"at {nearest or 0} of {order.brief.moves} moves"
        if len(seeds) == 1:
            progress.done, progress.total = step, steps

    return (anneal(order, seed, watch) for seed in seeds)


def _pooled(order: Order, seeds: range, workers: int) -> Generator[Puzzle, None, None]:
    """On processes, since much of the search is Python. They leave Ctrl-C to this one."""
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import active_children, get_context

    deaf = signal.SIGINT, signal.SIG_IGN
    others = active_children()
    pool = ProcessPoolExecutor(workers, get_context("spawn"), signal.signal, deaf)
    try:
        yield from anneal_each(order, seeds, workers, pool)
    except BaseException:
        for child in set(active_children()) - set(others):
            child.terminate()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _size(word: str) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,99})[xX\u00d7]([0-9]{1,99})", word)
    if match is None:
        raise ArgumentTypeError(f"expected rows and columns such as 10x12, not {word!r}")
    return int(match[1]), int(match[2])
