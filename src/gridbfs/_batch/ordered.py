"""A map that keeps order, reads a bounded way ahead, and sizes its chunks by how long they take."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from time import perf_counter
from typing import TYPE_CHECKING, Any, TypeVar, cast

from gridbfs._errors import GridBFSError, UsageTypeError
from gridbfs._limits import check_cancelled, whole_number

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Item = TypeVar("Item")
Result = TypeVar("Result")
Done = tuple[list[Any], GridBFSError | None, float]  # results, the error that ended them, seconds

_CHUNKS_A_WORKER = 16  # in flight, so that one slow chunk does not idle the other workers
_MOST_ITEMS = 128  # in a chunk
_MOST_WEIGHT = 1 << 21
_THREAD_SECONDS = 0.005  # the time that a chunk should take
_EXECUTOR_SECONDS = 0.05
_QUICK_SECONDS = 100e-6  # for an item; threads would spend longer than this passing the GIL
_WAKE_SECONDS = 0.05  # on Windows, Ctrl-C does not end a wait


def checked_workers(workers: int | None, executor: object) -> int:
    if executor is not None and not hasattr(executor, "submit"):
        kind = type(executor).__name__
        raise UsageTypeError(f"executor must be a concurrent.futures.Executor, not {kind}")
    if workers is not None:
        return whole_number("workers", workers, least=1)
    if _is_dask_client(executor):
        return sum(cast(Any, executor).nthreads().values()) or 1
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _is_dask_client(executor: object) -> bool:
    """A client has `submit` too, but its futures are of another kind."""
    return hasattr(executor, "get_executor")


def named(error: GridBFSError, index: int) -> GridBFSError:
    error.index = index
    error.args = (f"board at index {index}: {error}",)
    return error


def ordered_map(
    function: Callable[[Item], Result],
    items: Iterable[Item],
    weigh: Callable[[Item], int],
    workers: int,
    executor: "Executor | None",
) -> Generator[tuple[Item, Result], None, None]:
    """Each item with its result. However it ends, the work not yet started is cancelled."""
    from gridbfs._batch.threads import StoppableThreads

    if _is_dask_client(executor):
        executor = cast(Any, executor).get_executor(pure=False)
    pool = StoppableThreads(workers) if executor is None else executor
    chunks = _Chunks(items, weigh, _THREAD_SECONDS if executor is None else _EXECUTOR_SECONDS)
    flying: deque[tuple[list[Item], Future[Done] | None]] = deque()
    index = 0
    try:
        while True:
            while len(flying) < chunks.ahead * workers and (chunk := chunks.take()):
                here = executor is None and chunks.are_quick
                flying.append((chunk, None if here else _submit(pool, function, chunk)))
            if not flying:
                break
            chunk, future = flying[0]
            results, error, seconds = _wait(future) if future else _run_chunk(function, chunk)
            flying.popleft()
            yield from zip(chunk, results, strict=False)
            index += len(results)
            if error:
                raise named(error, index)
            chunks.adapt(len(chunk), seconds)
    finally:
        for _, future in flying:
            if future:
                future.cancel()
        if executor is None:
            pool.shutdown()
    if chunks.failure:
        raise chunks.failure


class _Chunks:
    """Cuts items into chunks. If their source fails, the error waits for the items before it."""

    def __init__(self, items: Iterable[Any], weigh: Callable[[Any], int], seconds: float) -> None:
        self._items: Iterator[Any] = iter(items)
        self._weigh = weigh
        self._seconds = seconds
        self._size = 1
        self.are_quick = False
        self.ahead = _CHUNKS_A_WORKER
        self.failure: Exception | None = None

    def take(self) -> list[Any]:
        chunk, weight = [], 0
        try:
            for item in self._items:
                chunk.append(item)
                weight += self._weigh(item)
                if len(chunk) >= self._size or weight >= _MOST_WEIGHT:
                    break
        except Exception as error:
            self._items, self.failure = iter(()), error
        self.ahead = 2 if weight > 2 * _MOST_WEIGHT else _CHUNKS_A_WORKER  # to bound the memory
        return chunk

    def adapt(self, count: int, seconds: float) -> None:
        """Grow slowly: one quick item says little about the next."""
        self.are_quick = seconds < count * _QUICK_SECONDS
        fitting = int(count * self._seconds / max(seconds, 1e-9))
        self._size = max(1, min(fitting, 2 * self._size, 4 * count, _MOST_ITEMS))


def _submit(pool: "Executor", function: Callable[[Any], Any], chunk: list[Any]) -> "Future[Done]":
    """Dask takes equal calls for one job, and cancels them together. A ticket keeps each apart."""
    return pool.submit(_run_chunk, function, chunk, os.urandom(16))


def _run_chunk(function: Callable[[Any], Any], chunk: list[Any], _ticket: bytes = b"") -> Done:
    began, results = perf_counter(), []
    try:
        for item in chunk:
            check_cancelled()
            results.append(function(item))
    except GridBFSError as error:
        return results, error.with_traceback(None), 0.0
    return results, None, perf_counter() - began


def _wait(future: "Future[Done]") -> Done:
    from concurrent.futures import wait

    while not future.done():
        wait([future], _WAKE_SECONDS)
    return future.result()
