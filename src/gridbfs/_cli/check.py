"""Say whether a program's output is right. Any right output is accepted.

protocol  files                       right  wrong  bad input  bad answer
oj        INPUT OUTPUT [ANSWER]       0      1      2          a warning
testlib   INPUT OUTPUT [ANSWER]       0      1      3          3
kattis    INPUT ANSWER FEEDBACK_DIR   42     43     2          2

With kattis, the output comes on standard input, and the verdict goes to judgemessage.txt.
"""

import os
import sys
from argparse import Namespace
from typing import NamedTuple

from gridbfs._cli import options
from gridbfs._cli.inputs import blaming, name_of, read_input, standard_input
from gridbfs._cli.report import print_verdict
from gridbfs._errors import BoardError, UsageError
from gridbfs._judge.check import MOST_OUTPUT, fault_in
from gridbfs._judge.problems import PROBLEMS
from gridbfs._words import printable


class _Protocol(NamedTuple):
    right: int
    wrong: int
    bad_test: int
    trusts_answer: bool = True  # a wrong ANSWER is a bad test


_PROTOCOLS = {
    "oj": _Protocol(0, 1, options.BAD_INPUT, trusts_answer=False),
    "testlib": _Protocol(0, 1, 3),
    "kattis": _Protocol(42, 43, options.BAD_INPUT),
}


def configure(parser: options.Parser) -> None:
    options.add_problem(parser)
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help="as in the table; - is standard input"
    )
    parser.add_argument("--protocol", choices=_PROTOCOLS, default="oj", help="default: oj")


def run(args: Namespace) -> int:
    problem, protocol = PROBLEMS[args.problem], _PROTOCOLS[args.protocol]
    given, output, answer, feedback = _files(args)
    try:
        with blaming(name_of(given)):
            puzzle = problem.read(read_input(given))
            moves = problem.solve(puzzle)
        bad_answer = answer and fault_in(_read_output(answer), problem, puzzle, moves)
    except (BoardError, OSError) as error:
        print(f"gridbfs: bad test: {printable(str(error))}", file=sys.stderr)
        return protocol.bad_test
    if bad_answer:
        print(printable(f"gridbfs: the answer in {answer} is wrong: {bad_answer}"), file=sys.stderr)
        if protocol.trusts_answer:
            return protocol.bad_test
    fault = fault_in(_read_output(output), problem, puzzle, moves)
    verdict = f"wrong answer: {fault}" if fault else "ok"
    if feedback:
        with open(os.path.join(feedback, "judgemessage.txt"), "w", encoding="utf-8") as file:
            print(verdict, file=file)
    if args.protocol == "testlib":
        print(verdict, file=sys.stderr)
    else:
        print_verdict(verdict)
    return protocol.wrong if fault else protocol.right


def _files(args: Namespace) -> tuple[str, str, str | None, str | None]:
    """The input, the output, the answer and the feedback folder."""
    files = args.files
    if args.protocol == "kattis":
        if len(files) < 3:  # any more are the problem's flags for its validator
            raise UsageError("--protocol kattis takes INPUT ANSWER FEEDBACK_DIR")
        return files[0], "-", files[1], files[2]
    if len(files) not in (2, 3):
        raise UsageError(f"--protocol {args.protocol} takes INPUT OUTPUT [ANSWER]")
    return files[0], files[1], files[2] if files[2:] else None, None


def _read_output(path: str) -> bytes:
    if path == "-":
        return standard_input().read(MOST_OUTPUT + 1)
    with open(path, "rb") as file:
        return file.read(MOST_OUTPUT + 1)
