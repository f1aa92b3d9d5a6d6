"""The PROBLEM argument: a built-in problem's number, or a user's `Problem` as FILE.py:name."""

from argparse import ArgumentTypeError
from typing import Any

from gridbfs._cli.options import Parser
from gridbfs._cli.puzzles import module_at
from gridbfs._errors import UsageError
from gridbfs._judge.definition import Problem, judge_of
from gridbfs._judge.judges import Judge
from gridbfs._judge.problems import PROBLEMS
from gridbfs._words import listed


def add_problem(parser: Parser, is_optional: bool = False) -> None:
    parser.add_argument(
        "problem",
        nargs="?" if is_optional else None,
        type=str if is_optional else _problem_word,  # beside --like, any word is refused later
        metavar="PROBLEM",
        help="a number from below, or your own gridbfs.Problem as FILE.py:name or module:name",
    )
    rows = "\n".join(f"  {number:7}{problem.summary}" for number, problem in PROBLEMS.items())
    parser.epilog = f"problems:\n{rows}"


def _problem_word(word: str) -> str:
    place, _, name = word.rpartition(":")
    if word in PROBLEMS or (place and name.isidentifier()):
        return word
    if word.endswith(".py"):
        raise ArgumentTypeError(f"name the problem too, as {word}:NAME")
    raise ArgumentTypeError(
        f"invalid choice: {word!r} (choose from {', '.join(PROBLEMS)} or FILE.py:name; for any "
        "other problem, stress takes --like SAMPLE --against COMMAND)"
    )


def judge_named(word: str) -> Judge[Any]:
    """Return the problem that PROBLEM names."""
    return PROBLEMS[word] if word in PROBLEMS else judge_of(problem_at(word))


def problem_at(word: str) -> Problem:
    """Return the Problem at FILE.py:name. The user's module runs here, with their rights."""
    place, _, name = word.rpartition(":")
    module = module_at(place, "name")
    problems = {each: value for each, value in vars(module).items() if isinstance(value, Problem)}
    if name not in problems:
        found = f"it has {listed(list(problems))}" if problems else "make one with gridbfs.Problem"
        raise UsageError(f"{place} has no problem {name!r}; {found}")
    return problems[name]
