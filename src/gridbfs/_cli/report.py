"""Answers in words."""

from contextlib import suppress

from gridbfs._puzzles.solution import Solution
from gridbfs._words import counted


def print_verdict(text: object) -> None:
    """A closed pipe must not stop the command, or its exit status would say that all is well."""
    with suppress(BrokenPipeError):
        print(text)


def solution_line(found: Solution | None, max_moves: int | None = None) -> str:
    if found is None:
        return "no solution" + (
            "" if max_moves is None else f" within {counted(max_moves, 'move')}"
        )
    return counted(found.length, "move") + (f": {found.moves}" if found.moves else "")
