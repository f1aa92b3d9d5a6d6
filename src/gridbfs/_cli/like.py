"""--like and its overrides, which describe a problem by a sample and an accepted program."""

import os
import re
import shlex
import sys
from argparse import ArgumentTypeError, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import takewhile
from typing import Any

from gridbfs._cli.inputs import blaming, name_of, read_input
from gridbfs._cli.options import Parser
from gridbfs._cli.paths import one_file
from gridbfs._cli.problems import problem_at
from gridbfs._errors import UsageError
from gridbfs._judge.definition import Problem, judge_of
from gridbfs._judge.formats import MOST_CELLS, NUMBER
from gridbfs._judge.judges import Judge
from gridbfs._judge.problems import PROBLEMS
from gridbfs._judge.samples import OVERRIDES


def add_like(parser: Parser) -> None:
    add = parser.add_argument_group(
        "any other problem",
        "In place of PROBLEM, give --like and --against. The rest override what the\n"
        "sample suggests.",
    ).add_argument
    add("--like", type=one_file, metavar="SAMPLE", help="a file that holds one sample input")
    add(
        "--against",
        type=_command,
        metavar="COMMAND",
        help='an accepted program, as ./accepted or "python accepted.py"',
    )
    add("--header", type=_header, metavar="NAMES", help='as "COLS ROWS", SIDE or "K / ROWS COLS"')
    add(
        "--cells", type=_cells, metavar="LIST", help='what a cell may hold, as "0 1 -1", 1-9 or A-Z'
    )
    add("--gap", metavar="TEXT", help='what stands between cells, as " " or ""')
    add("--sides", type=_sides, metavar="RANGE", help="as 2-1000, or 1-50,1-9 for rows and columns")
    add("--counts", type=_spans, metavar="LIST", help='of some cells, as "S=1 2=2-10 G=1-"')
    add("--numbers", type=_spans, metavar="LIST", help="the header's other numbers, as K=1-10")
    add("--rim", metavar="CELL", help='what the outermost cells hold, or "" for anything')
    add("--corners", metavar="CELL", help="what the top left and bottom right cells hold")


def has_like(words: list[str]) -> bool:
    """Say whether --like or --against is among the options, which then need no PROBLEM."""
    options = takewhile(lambda word: word != "--", words)
    return any(word.partition("=")[0] in ("--like", "--against") for word in options)


def chosen_problem(args: Namespace) -> tuple[Judge[Any], tuple[str, ...]]:
    """Return the problem that PROBLEM or --like gives, and what was assumed about it."""
    given = {name: value for name in OVERRIDES if (value := getattr(args, name)) is not None}
    if args.problem is not None:
        for name in ("like", "against", *given):
            if getattr(args, name) is not None:
                raise UsageError(
                    f"--{name} is for use in place of PROBLEM, not beside {args.problem!r}; if "
                    'that is part of a value, put it in quotes, as in --against "python a.py"'
                )
        if args.problem in PROBLEMS:
            return PROBLEMS[args.problem], ()
        problem = problem_at(args.problem)
    elif args.like is None or args.against is None:
        raise UsageError("give a PROBLEM, or else both --like SAMPLE and --against COMMAND")
    else:
        with blaming(name_of(args.like)), in_terms_of_flags(args):
            problem = Problem.like(read_input(args.like), args.against, **given)
    return judge_of(problem), problem.assumptions


@contextmanager
def in_terms_of_flags(args: Namespace) -> Iterator[None]:
    """Reword the advice in an error from --like, so that it names the flag to give."""
    try:
        yield
    except UsageError as error:
        message = str(error)
        if args.like is not None:
            message = re.sub(r"give (header|gap) as", r"give --\1 as", message)
            message = message.replace("its range in numbers", "its range in --numbers")
            message = message.replace("\\n", " / ") if "--header" in message else message
            if message.startswith("the reference"):
                message = re.sub(
                    "`-- (.*?)`", lambda m: f"`--against {shlex.quote(m[1])}`", message
                )
        raise UsageError(message) from None


def _command(text: str) -> list[str]:
    """Split a command into words as a shell would, but expand nothing. A path stays whole."""
    if os.path.isfile(text):
        return [text]
    try:
        words = shlex.split(text.replace("\\", "\\\\") if sys.platform == "win32" else text)
    except ValueError as error:
        raise ArgumentTypeError(f"{str(error).lower()} in {text!r}") from None
    if not words:
        raise ArgumentTypeError("expected a command such as ./accepted")
    return words


def _header(text: str) -> str:
    return re.sub(r"/|\\n", "\n", text).replace(",", " ")


def _items(text: str) -> list[str]:
    return (
        text.split() if " " in text.strip() and ", " not in text else re.findall(r"[^,\s]+", text)
    )


def _cells(text: str) -> list[str]:
    """Read a list of cells, in which 1-9 and A-Z are ranges. A lone word means its letters."""
    cells: list[str] = []
    items = _items(text)
    for item in items:
        if ends := re.fullmatch(f"({NUMBER})-({NUMBER})", item):
            cells += map(str, range(int(ends[1]), int(ends[2]) + 1)[: MOST_CELLS + 1])
        elif re.fullmatch("[a-z]-[a-z]|[A-Z]-[A-Z]", item) and item[0] < item[2]:
            cells += map(chr, range(ord(item[0]), ord(item[2]) + 1))
        else:
            cells += [item] if items[1:] else item
    return cells


def _span(text: str) -> tuple[int, int | None]:
    ends = re.fullmatch(f"({NUMBER})(-({NUMBER})?)?", text)
    if ends is None:
        raise ArgumentTypeError(f"expected a number, or a range such as 2-10, not {text!r}")
    least = int(ends[1])
    return least, int(ends[3]) if ends[3] else None if ends[2] else least


def _sides(text: str) -> object:
    spans = tuple(map(_span, _items(text)))
    if len(spans) not in (1, 2) or any(most is None for _, most in spans):
        raise ArgumentTypeError(f"expected one range or two, such as 2-50, not {text!r}")
    return spans if spans[1:] else spans[0]


def _spans(text: str) -> dict[str, tuple[int, int | None]]:
    pairs = [item.rpartition("=") for item in _items(text)]
    if not all(name for name, _, _ in pairs):
        raise ArgumentTypeError(f"expected NAME=RANGE, such as K=1-10, not {text!r}")
    return {name: _span(span) for name, _, span in pairs}
