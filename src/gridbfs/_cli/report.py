"""Answers in words."""

from gridbfs._puzzles.solution import Solution
from gridbfs._words import counted


def solution_line(found: Solution | None, max_moves: int | None = None) -> str:
    if found is None:
        return "no solution" + (
            "" if max_moves is None else f" within {counted(max_moves, 'move')}"
        )
    return counted(found.length, "move") + (f": {found.moves}" if found.moves else "")
