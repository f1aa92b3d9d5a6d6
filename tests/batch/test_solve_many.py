import itertools
import multiprocessing
import threading
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from random import Random

import boards
import pytest
from commands import ROOT

from gridbfs import (
    BoardError,
    GridBFSError,
    MarbleEscape,
    SearchLimitError,
    TwoCoins,
    WallBreak,
    generate,
    generate_many,
    solve_many,
)

rng = Random(1)
PUZZLES = [
    puzzle
    for _ in range(150)
    for puzzle in (
        TwoCoins(boards.noise(rng, 6, 7, 0.2, "oo", rim=True)),
        MarbleEscape(boards.noise(rng, 6, 7, 0.2, "RBO")),
        WallBreak(boards.with_ends(rng, boards.noise(rng, 5, 5, 0.4, letters="01"), True)[0]),
    )
]
ANSWERS = [puzzle.solve(max_moves=9) for puzzle in PUZZLES]


def check(**options):
    assert list(solve_many(iter(PUZZLES), max_moves=9, **options)) == ANSWERS
    answers = solve_many([*PUZZLES[:70], WallBreak("10"), *PUZZLES], max_moves=9, **options)
    assert list(itertools.islice(answers, 70)) == ANSWERS[:70]
    with pytest.raises(BoardError, match="board at index 70: the default start") as caught:
        next(answers)
    assert caught.value.index == 70


@pytest.mark.parametrize("workers", [1, 2, 5, None])
def test_threads(backend, workers):
    check(backend=backend, workers=workers)


@pytest.mark.slow
def test_a_process_pool():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        check(executor=pool)
        made = list(generate_many(TwoCoins, 7, 7, 9, 3, seed=4, executor=pool))
    assert made == [generate(TwoCoins, 7, 7, 9, seed) for seed in (4, 5, 6)]


@pytest.fixture
def cluster():
    """One for each client: Dask can fail a client that connects as another's work is cancelled."""
    from distributed import LocalCluster

    with LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        worker_dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
    ) as cluster:
        yield cluster


@pytest.mark.slow
def test_a_dask_cluster(cluster):
    with cluster.get_client() as client:
        check(executor=client.get_executor(), workers=2)


@pytest.mark.slow
def test_a_bare_dask_client(cluster):
    with cluster.get_client() as client:
        check(executor=client)


@pytest.mark.slow
def test_closing_one_dask_batch_leaves_an_equal_one_whole(cluster):
    puzzles = [WallBreak(boards.serpentine(side, 151), 3) for side in range(101, 141, 2)]
    with cluster.get_client() as client:
        closed, kept = (
            solve_many(puzzles, backend="python", executor=client.get_executor(), workers=2)
            for _ in range(2)
        )
        first = next(kept)
        assert next(closed) == first
        closed.close()
        assert [first, *kept] == [puzzle.solve() for puzzle in puzzles]


@pytest.mark.slow
def test_the_documented_lines_for_a_remote_cluster(cluster):
    page, names = (ROOT / "docs" / "api.md").read_text("utf-8"), {}
    exec(page.split("```python\n")[1].split("```")[0], names)
    answers = names["solve_on_cluster"](cluster.scheduler_address, PUZZLES)
    assert answers == [puzzle.solve() for puzzle in PUZZLES]


@pytest.mark.parametrize("workers", [1, 2])
def test_it_streams_an_endless_source(workers):
    taken, threads = itertools.count(), set(threading.enumerate())
    answers = solve_many((PUZZLES[0] for _ in taken), workers=workers)
    for given in range(20_000):
        assert next(answers) == PUZZLES[0].solve()
        assert given % 1000 or next(taken) < given + 5000
    answers.close()
    assert set(threading.enumerate()) <= threads


@pytest.mark.parametrize("workers", [1, 2])
def test_a_failing_source_loses_no_earlier_answer(workers):
    answers = solve_many(map(TwoCoins, ["oo", "o\no", "o"]), workers=workers)
    assert [next(answers).moves, next(answers).moves] == ["L", "D"]
    with pytest.raises(BoardError, match="1 coin"):
        next(answers)


@pytest.mark.parametrize("workers", [1, 2])
def test_errors_name_their_board(workers):
    with pytest.raises(GridBFSError, match="index 1: expected a puzzle"):
        list(solve_many([PUZZLES[0], "oo"], workers=workers))
    with pytest.raises(SearchLimitError, match="index 0"):
        list(solve_many(PUZZLES[1:], workers=workers, max_memory=10))


@pytest.mark.parametrize(
    "options", [{"workers": 0}, {"executor": 2}, {"backend": "x"}, {"max_moves": -1}]
)
def test_bad_arguments_raise_at_once(options):
    with pytest.raises(GridBFSError):
        solve_many(PUZZLES, **options)


def test_work_goes_in_chunks_and_the_executor_stays_open():
    class Counting(ThreadPoolExecutor):
        jobs = 0

        def submit(self, *args):
            self.jobs += 1
            return super().submit(*args)

    with Counting(1) as pool:
        assert list(solve_many(PUZZLES * 10, 9, executor=pool, workers=1)) == ANSWERS * 10
        assert pool.jobs < len(PUZZLES)
        assert pool.submit(int).result() == 0


def test_ctrl_c_cancels_work_that_has_not_started():
    class Interrupted(Future):
        def done(self):
            raise KeyboardInterrupt

    class Stalled(Executor):
        def submit(self, *_):
            futures.append(Interrupted())
            return futures[-1]

    futures = []
    with pytest.raises(KeyboardInterrupt):
        next(solve_many(PUZZLES, executor=Stalled(), workers=2))
    assert len(futures) > 1 and all(future.cancelled() for future in futures)
