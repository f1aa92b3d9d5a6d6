"""Users' rules against hand-written searches, and against the fallback. Each gives one table."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from statistics import median
from time import perf_counter
from typing import Any

import by_hand as searches
import levels
import numba
import numpy as np
import peers
from newcomers import PUZZLES
from timing import in_a_new_process, ms, race, table, times
from unseen import CASES
from unseen_by_hand import BY_HAND

from gridbfs.gallery import KeysAndDoors, KnightJumps, Sokoban
from gridbfs.rules import Field, Int, Rules


class EveryJump(KnightJumps):
    """Without `better=`, so that it meets the states that the others do."""

    def fields(self) -> dict[str, Field]:
        return super().fields() | {"jumps": Int(self.jumps, self.jumps + 1)}


def _length(kind: type[Rules], rows: list[str], options: dict[str, int], backend: str) -> int:
    found = kind(rows, **options).solve(backend=backend)
    return found.length if found else -1


def by_hand() -> str:
    entries: list[tuple[str, str, type[Rules], list[str], dict[str, int]]] = [
        ("Keys, 50", "keys", KeysAndDoors, levels.keys(50), {}),
        ("Keys, 200", "keys", KeysAndDoors, levels.keys(200), {}),
        ("Knight, 200", "knight", EveryJump, levels.scattered(200, 0.2, ""), {"jumps": 30}),
        ("Sokoban, 7", "sokoban", Sokoban, levels.SOKOBAN, {}),
    ]
    names = ["native", "fallback", "Python", "Numba", "C++"]

    def rows() -> Iterator[list[str]]:
        for title, name, kind, board, options in entries:
            cells, shape, more = (
                "".join(board).encode(),
                (len(board), len(board[0])),
                options.values(),
            )
            array = np.frombuffer(cells, np.uint8).reshape(shape)
            jitted, began = numba.njit(getattr(searches, f"{name}_for_numba")), perf_counter()
            jitted.compile(tuple(map(numba.typeof, (array, *more))))
            compiling = perf_counter() - began
            jobs: dict[str, Callable[[], Any]] = {
                "native": partial(_length, kind, board, options, "native"),
                "fallback": partial(_length, kind, board, options, "python"),
                "Python": partial(getattr(searches, name), board, *more),
                "Numba": partial(jitted, array, *more),
                "C++": partial(getattr(peers.textbook("by_hand"), name), cells, *shape, *more),
            }
            best = race(jobs)
            ratios = [times(best[other] / best["native"]) for other in ("Python", "C++")]
            yield [title, *(ms(best[name]) for name in names), ms(compiling), *ratios]

    return table(["Puzzle, side", *names, "Numba's compiling", "To Python", "To C++"], rows())


def _against_the_fallback(puzzles: Mapping[str, Callable[[], Rules]]) -> str:
    def rows() -> Iterator[list[str]]:
        for name, make in puzzles.items():
            puzzle = make()
            best = race({end: partial(puzzle.solve, backend=end) for end in ("native", "python")})
            work, ratio = puzzle.explain(), best["python"] / best["native"]
            states = f"{work.moves // len(puzzle.moves):,}"
            yield [name, states, f"{work.share:.1%}", *map(ms, best.values()), times(ratio)]

    return table(["Puzzle", "States", "In the kernel", "native", "fallback", "Ratio"], rows())


def _least_cost(puzzle: Rules, backend: str) -> int | None:
    found = puzzle.solve(backend=backend)
    return found and found.cost


def unseen() -> str:
    def rows() -> Iterator[list[str]]:
        leads = []
        for name, make in CASES.items():
            puzzle = make()
            jobs = {end: partial(_least_cost, puzzle, end) for end in ("native", "python")}
            best = race(jobs | {"by hand": partial(BY_HAND[name], puzzle)})
            first, _ = in_a_new_process(jobs["native"])
            native, fallback, theirs = best.values()
            leads.append([fallback / native, theirs / native, theirs / first])
            yield [name, *map(ms, (first, *best.values())), *map(times, leads[-1])]
        yield ["**median**", *[""] * 4, *map(times, map(median, zip(*leads, strict=True)))]

    ratios = ["To the fallback", "To by hand", "First, to by hand"]
    return table(["Puzzle", "First", "native", "fallback", "By hand", *ratios], rows())


gallery = partial(_against_the_fallback, levels.GALLERY)
newcomers = partial(_against_the_fallback, PUZZLES)
