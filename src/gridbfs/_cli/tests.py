"""Write a seeded test set: NAME.in and NAME.out, each named for what it probes."""

import os
from argparse import Namespace

from gridbfs._cli import options
from gridbfs._errors import UsageError
from gridbfs._files import write_together
from gridbfs._judge.families import families_for, suite
from gridbfs._judge.problems import PROBLEMS
from gridbfs._words import counted, printable

_BOARDS = 100


def configure(parser: options.Parser) -> None:
    options.add_problem(parser)
    parser.add_argument("folder", metavar="DIR", help="it is made if need be")
    options.add_suite_options(parser, _BOARDS)
    parser.add_argument("--force", action="store_true", help="overwrite files of the same names")


def run(args: Namespace) -> int:
    problem, files = PROBLEMS[args.problem], {}
    boards = suite(families_for(problem, args.seed, args.max_side), args.boards)
    for number, (name, board) in enumerate(boards, 1):
        stem = os.path.join(args.folder, f"{number:0{max(3, len(str(args.boards)))}}-{name}")
        files[f"{stem}.in"] = problem.input(board)
        files[f"{stem}.out"] = problem.output(board)
    if not args.force and (taken := next(filter(os.path.lexists, files), None)):
        raise UsageError(f"{taken} exists, so nothing was written; --force overwrites")
    os.makedirs(args.folder, exist_ok=True)
    write_together({path: text.encode() for path, text in files.items()})
    print(f"Wrote {counted(len(files) // 2, 'test')} to {printable(args.folder)}")
    return options.DONE
