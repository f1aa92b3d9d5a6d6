"""`Problem`, the public description of a grid problem."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Self

from gridbfs._errors import UsageTypeError
from gridbfs._judge.arguments import format_from
from gridbfs._judge.formats import Format
from gridbfs._judge.judges import GridJudge
from gridbfs._judge.optimum import Optimum, PuzzleJudge, optimum_of
from gridbfs._judge.references import Command, Function, Solver
from gridbfs._model.puzzle import Puzzle

Span = int | tuple[int, int]
Words = Sequence[str | os.PathLike[str]]
Answer = Callable[[str], object] | Words | type[Puzzle] | Optimum | Solver  # the last two are ours


class Problem:
    """A grid problem for `stress`: the form of its input, and a reference that answers it.

    An input is a header of whole numbers, and then one line for each row of a board. Outputs are
    compared word by word. On the command line, `stress`, `tests`, `judge` and `check` take a
    problem as `FILE.py:name`.

    Parameters
    ----------
    header : str, default "ROWS COLS"
        The lines above the rows, as names: `ROWS`, `COLS`, `SIDE` for a square, and the names in
        `numbers`. It may be empty.
    cells : str, or iterable of str or int
        What a cell may hold, up to 127 values. A string stands for its letters.
    gap : str, default ""
        What stands between the cells of a row.
    sides : (int, int), default (1, 30)
        The least and the greatest side. Two such pairs limit the rows and the columns separately.
    counts : dict, optional
        For some cells, how many a board has: a number, or `(least, most)`, where `most` may be
        None.
    numbers : dict, optional
        For each other name in the header, its `(least, greatest)` value.
    rim : str, optional
        The cell that fills the outermost rows and columns.
    corners : str, optional
        The cell that stands at the top left and at the bottom right.
    answer : callable, list of str, or subclass of Rules
        The reference: a function from the input's text to the output, a command as a list of words,
        or a class of rules, which gives its least cost or -1. An input is not legal, and so is
        never shown, if the function returns None, the command fails or prints nothing, or the
        class raises BoardError.

    Attributes
    ----------
    assumptions : tuple of str
        What `like` assumed, as sentences. It is empty for a problem that was described in full.

    Raises
    ------
    ValueError
        If an argument is out of range, or contradicts another.
    TypeError
        If an argument has the wrong type.

    Examples
    --------
    >>> gems = Problem(cells=".*", sides=(1, 9), answer=lambda text: text.count("*"))
    >>> stress(gems, lambda text: min(text.count("*"), 2)).input
    '1 3\\n***\\n'
    """

    __module__ = "gridbfs"

    assumptions: tuple[str, ...] = ()

    def __init__(
        self,
        *,
        header: str = "ROWS COLS",
        cells: Iterable[str | int],
        gap: str = "",
        sides: Span | tuple[tuple[int, int], tuple[int, int]] = (1, 30),
        counts: Mapping[Any, int | tuple[int, int | None]] | None = None,
        numbers: Mapping[str, Span] | None = None,
        rim: str | int | None = None,
        corners: str | int | None = None,
        answer: Answer,
    ) -> None:
        cells = list(cells) if isinstance(cells, Iterator) else cells  # they are read twice
        format = format_from(header, cells, gap, sides, counts, numbers, rim, corners)
        has_numbers = not any(isinstance(cell, str) for cell in cells)
        self._judge = _judge_for(format, answer, has_numbers)
        given = {"counts": counts, "numbers": numbers, "rim": rim, "corners": corners}
        self._arguments = {
            "header": format.header,
            "cells": [int(word) if has_numbers else word for word in format.words.values()],
            "gap": gap,
            "sides": sides,
            **{name: value for name, value in given.items() if value not in (None, "", {})},
            "answer": answer,
        }

    @classmethod
    def like(cls, sample: str | bytes, answer: Answer, **overrides: Any) -> Self:
        """Work out a problem's format from one sample input.

        The cells are those of the sample. A letter that appears once, and is not a number, stays
        single, and a rim stays. The sides run from 1, or 3 with a rim, to four times the sample's
        longer side. `assumptions` lists all this, and so does printing the problem.

        Parameters
        ----------
        sample : str or bytes
            The text of one input.
        answer : callable, list of str, or subclass of Rules
            The reference, as for `Problem`. `stress` refuses one that fails on the sample.
        **overrides
            Any other arguments of `Problem`. Each replaces what the sample suggests, so `rim=None`
            drops a rim. `counts` and `numbers` replace only the entries that they name, but
            `counts=None` drops every count.

        Returns
        -------
        Problem
            Its inputs look like the sample, but they may break a guarantee that only the problem's
            statement gives.

        Raises
        ------
        BoardError
            If the sample is not a few numbers and then the rows of one board.
        ValueError
            If the sample leaves `header` or `gap` open, as a square one can. Give it then.
        TypeError
            If an override is unknown, or has the wrong type.

        Examples
        --------
        >>> maze = Problem.like("2 3\\nS.#\\n#.G\\n", answer=["./accepted"])
        >>> print(*maze.assumptions, sep="\\n")
        The header is ROWS COLS.
        Nothing stands between the cells.
        The cells are . # S G.
        A board has exactly one S and one G.
        Each side is from 1 to 12.
        """
        from gridbfs._judge.samples import inferred

        if isinstance(overrides.get("cells"), Iterator):  # they are read several times
            overrides["cells"] = list(overrides["cells"])
        arguments, assumptions = inferred(sample, overrides)
        problem = cls(**arguments, answer=answer)
        problem.assumptions = tuple(assumptions)
        judge = judge_of(problem)
        judge.sample = judge.format.read(sample)
        return problem

    def __repr__(self) -> str:
        arguments = (f"{name}={value!r}" for name, value in self._arguments.items())
        return f"Problem({', '.join(arguments)})"

    def __str__(self) -> str:
        return "\n".join([repr(self), *self.assumptions])


def judge_of(problem: Problem) -> GridJudge:
    return problem._judge  # noqa: SLF001


def words_of(command: object) -> list[str] | None:
    """Return a command as a list of strings, or None if it is not a sequence of words."""
    if not isinstance(command, Sequence) or isinstance(command, str) or not command:
        return None
    are_words = all(isinstance(word, str | os.PathLike) for word in command)
    return [os.fspath(word) for word in command] if are_words else None


def _judge_for(format: Format, answer: object, has_numbers: bool) -> GridJudge:
    if isinstance(answer, Optimum):
        return PuzzleJudge(format, answer)
    if isinstance(answer, Solver):
        return GridJudge(format, answer)
    if isinstance(answer, type):
        from gridbfs.rules import Rules

        if issubclass(answer, Rules):
            return PuzzleJudge(format, optimum_of(answer, format, has_numbers))
    elif callable(answer):
        return GridJudge(format, Function(answer))
    elif words := words_of(answer):
        return GridJudge(format, Command(words))
    raise UsageTypeError(
        "answer must be a function, a list such as ['python', 'accepted.py'], or a subclass of "
        f"Rules, not {answer!r}"
    )
