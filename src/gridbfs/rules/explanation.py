"""What `Rules.explain` returns. Import `Explanation` from `gridbfs.rules`."""

from typing import NamedTuple

from gridbfs._backends.rules import Tally

__all__ = ["Explanation"]

_MOST_SHOWN = 5


class Explanation(NamedTuple):
    """Where a native search did its work. Print it."""

    moves: int
    """How many it tried, allowed or not."""
    python_moves: int
    """Those of them for which it called `step`."""
    lines: tuple[tuple[str, int, str, int], ...]
    """What sent `step`, `won` or `cost` to Python: (file, line, reason, calls), the most first."""
    remark: str = ""

    @property
    def share(self) -> float:
        """Of the moves, the part that ran in the kernel, from 0 to 1."""
        return 1 - self.python_moves / self.moves if self.moves else 0.0

    def __str__(self) -> str:
        from linecache import getline

        percent = 1000 * (self.moves - self.python_moves) // max(1, self.moves) / 10
        text = [f"{percent}% of {self.moves:,} moves ran in the kernel.", self.remark]
        for file, line, reason, calls in self.lines[:_MOST_SHOWN]:
            text.append(f"{file}, line {line}: {calls:,} calls to Python, as {reason}")
            text.append(f"    {getline(file, line).strip()}")
        return "\n".join(line for line in text if line.strip())


def explanation_of(tally: Tally) -> Explanation:
    if tally.tracer is None:
        remark = "The search was too short, or max_memory too small, to trace anything."
        return Explanation(tally.moves, tally.python_moves, (), remark)
    if tally.faulty_tree is not None:
        calls = tally.calls.total()
        remark = "The search began again in plain Python."
        file, line, reason = tally.tracer.disagreement(tally.faulty_tree)
        return Explanation(tally.moves, tally.python_moves, ((file, line, reason, calls),), remark)
    lines = tuple(
        (*cause, calls) for cause, calls in tally.tracer.causes(tally.calls).most_common()
    )
    return Explanation(tally.moves, tally.python_moves, lines)
