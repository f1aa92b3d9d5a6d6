"""Both back ends on one puzzle, side by side."""

from time import perf_counter
from typing import NamedTuple

from gridbfs._errors import UsageTypeError
from gridbfs._puzzles.base import Puzzle
from gridbfs._puzzles.solution import Solution

_ENOUGH_SECONDS = 0.05
_ENOUGH_RUNS = 20


class Comparison(NamedTuple):
    """Each back end's answer, and its best time in seconds."""

    native: Solution | None
    python: Solution | None
    native_seconds: float
    python_seconds: float

    @property
    def agree(self) -> bool:
        return self.native == self.python

    @property
    def speedup(self) -> float:
        return self.python_seconds / self.native_seconds

    def __str__(self) -> str:
        lines = [f"{'back end':9}{'time':>13}  {'length':>6}  moves"]
        for name, found, seconds in (
            ("native", self.native, self.native_seconds),
            ("python", self.python, self.python_seconds),
        ):
            length, moves = (str(found.length), found.moves) if found else ("-", "no solution")
            moves = moves if len(moves) <= 40 else moves[:37] + "..."
            lines.append(f"{name:9}{seconds * 1e3:10.3f} ms  {length:>6}  {moves}")
        verdict = "the answers agree" if self.agree else "THE ANSWERS DIFFER"
        return "\n".join([*lines, f"{verdict}; native is {self.speedup:,.1f} times as fast"])


def compare(
    puzzle: Puzzle, max_moves: int | None = None, max_memory: int | None = None
) -> Comparison:
    """Solve on both back ends. A quick solve is repeated, and its best time counts."""
    if not isinstance(puzzle, Puzzle):
        raise UsageTypeError(f"compare takes a puzzle, not {type(puzzle).__name__}")
    native, native_seconds = _timed(puzzle, max_moves, "native", max_memory)
    python, python_seconds = _timed(puzzle, max_moves, "python", max_memory)
    return Comparison(native, python, native_seconds, python_seconds)


def _timed(
    puzzle: Puzzle, max_moves: int | None, backend: str, max_memory: int | None
) -> tuple[Solution | None, float]:
    times: list[float] = []
    while sum(times) < _ENOUGH_SECONDS and len(times) < _ENOUGH_RUNS:
        began = perf_counter()
        found = puzzle.solve(max_moves, backend, max_memory)
        times.append(max(perf_counter() - began, 1e-9))
    return found, min(times)
