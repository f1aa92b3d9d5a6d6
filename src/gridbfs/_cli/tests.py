"""Write a seeded test set: NAME.in and NAME.out, each named for what it probes."""

import os
import re
from argparse import Namespace

from gridbfs._cli import options
from gridbfs._cli.like import add_like, chosen_problem, has_like, in_terms_of_flags
from gridbfs._cli.problems import add_problem
from gridbfs._cli.running import GUARANTEE, add_time_limit, caveats, signals_as_ctrl_c
from gridbfs._errors import UsageError
from gridbfs._files import write_together
from gridbfs._judge.families import families_for, suite
from gridbfs._judge.stress import TIME_LIMIT, checked_time_limit
from gridbfs._words import counted, printable

_BOARDS = 100


def configure(parser: options.Parser) -> None:
    parser.usage = (
        "%(prog)s PROBLEM DIR [options]\n"
        "       %(prog)s --like SAMPLE --against COMMAND DIR [options]"
    )
    options.add_suite_options(parser, _BOARDS)
    parser.add_argument("--force", action="store_true", help="overwrite files of the same names")
    add_time_limit(parser, f"of CPU time a board, for your own reference (default {TIME_LIMIT:g})")
    add_like(parser)


def parse(parser: options.Parser, words: list[str]) -> Namespace:
    """PROBLEM is required without --like, or else a lone PROBLEM would be taken for DIR."""
    add_problem(parser, is_optional=has_like(words))
    parser.add_argument("folder", metavar="DIR", help="it is made if need be")
    return parser.parse(words)


def run(args: Namespace) -> int:
    (problem, assumptions), files = chosen_problem(args), {}
    with in_terms_of_flags(args), signals_as_ctrl_c():
        seconds = checked_time_limit(args.time_limit)
        families = families_for(problem, args.seed, args.max_side, seconds)
        for number, (name, board) in enumerate(suite(families, args.boards), 1):
            name = re.sub("[^a-z0-9-]", lambda sign: f"_{ord(sign[0]):x}", name)
            stem = os.path.join(args.folder, f"{number:0{max(3, len(str(args.boards)))}}-{name}")
            files[f"{stem}.in"] = problem.input(board)
            files[f"{stem}.out"] = families.answers(board) or ""
    if not args.force and (taken := next(filter(os.path.lexists, files), None)):
        raise UsageError(f"{taken} exists, so nothing was written; --force overwrites")
    os.makedirs(args.folder, exist_ok=True)
    write_together({path: text.encode() for path, text in files.items()})
    print(f"Wrote {counted(len(files) // 2, 'test')} to {printable(args.folder)}")
    for paragraph in caveats(families, assumptions):
        print(f"\n{paragraph}")
    if problem.sample is not None:
        print(f"\nThe inputs {GUARANTEE}.")
    return options.DONE
