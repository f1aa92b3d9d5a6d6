"""Find a small board that a program gets wrong.

    gridbfs stress 2206 -- python solution.py
    gridbfs stress --like sample.txt --against ./accepted -- ./mine

The program reads each board on standard input. It runs with your rights, and with no shell.
The exit status is 1 if a failure is found.
"""

import json
import os
import shlex
import sys
from argparse import Namespace
from collections.abc import Iterator
from typing import Any

from gridbfs._cli import options
from gridbfs._cli.like import add_like, chosen_problem, has_like, in_terms_of_flags
from gridbfs._cli.paths import refuse_to_overwrite
from gridbfs._cli.problems import add_problem
from gridbfs._cli.progress import Progress
from gridbfs._cli.running import GUARANTEE, add_time_limit, caveats, signals_as_ctrl_c
from gridbfs._cli.streams import complain, in_words
from gridbfs._files import check_writable, write_whole
from gridbfs._judge.advice import files_of, is_source
from gridbfs._judge.families import families_for
from gridbfs._judge.formats import Format
from gridbfs._judge.judges import Judge
from gridbfs._judge.optimum import PuzzleJudge
from gridbfs._judge.stress import BOARDS, TIME_LIMIT, StressReport, checked_time_limit, stress_with
from gridbfs._render.scene import solution_scene
from gridbfs._render.terminal import draw_for
from gridbfs._words import counted, printable

_SHOWN_LINES = 40
_SHOWN_WIDTH = 160
_MOST_SINGLES = 3  # where more cells appear once in a sample, they are amounts and not markers


def configure(parser: options.Parser) -> None:
    parser.takes_command = True
    parser.usage = (
        "%(prog)s PROBLEM [options] -- COMMAND...\n"
        "       %(prog)s --like SAMPLE --against COMMAND [options] -- COMMAND..."
    )
    options.add_suite_options(parser, BOARDS)
    add_time_limit(
        parser,
        f"of CPU time a board (default {TIME_LIMIT:g}, or more for the largest boards of 16933, "
        "1600 and 4179; the judge's own is about 2)",
    )
    parser.add_argument("--save", metavar="FILE", help="write the failing input there")
    parser.add_argument("--json", action="store_true", help="one object")
    add_like(parser)


def parse(parser: options.Parser, words: list[str]) -> Namespace:
    add_problem(parser, is_optional=has_like(words))
    return parser.parse(words)


def run(args: Namespace) -> int:
    if args.save:
        _check_save(args)
    problem, assumptions = chosen_problem(args)
    seconds = checked_time_limit(args.time_limit)
    with Progress(" boards", args.boards) as progress, signals_as_ctrl_c(), in_terms_of_flags(args):

        def watch(passed: int, doing: str) -> None:
            progress.done, progress.note = passed, doing

        families = families_for(problem, args.seed, args.max_side, seconds)
        report = stress_with(families, args.command, args.boards, seconds, watch)
    if args.json:
        facts = {"assumptions": assumptions, "refused": families.answers.refused}
        facts |= {"warning": _warning(report, problem)}
        print(json.dumps(report._asdict() | ({} if problem.is_built_in else facts)))
    else:
        parts = [*_describe(report, problem, args.seed), *caveats(families, assumptions)]
        print("\n\n".join(filter(None, [*parts, _warning(report, problem)])))
    if args.save and report.input:
        try:
            write_whole(args.save, report.input.encode())
        except OSError as error:
            complain(f"the failing input was not saved: {in_words(error)}")
    return options.DONE if report.verdict == "passed" else options.NEGATIVE


def _check_save(args: Namespace) -> None:
    path = args.save
    refuse_to_overwrite(path, files_of(args.command), "part of the program under test")
    if args.like and args.against:
        refuse_to_overwrite(path, [args.like], "the sample")
        refuse_to_overwrite(path, files_of(args.against), "part of the reference")
    if is_source(path) or is_source(os.path.realpath(path)):  # the program may import or include it
        refuse_to_overwrite(path, [path], "a program's code")
    check_writable(path)


def _describe(report: StressReport, problem: Judge[Any], seed: int) -> Iterator[str]:
    if report.input is None:
        yield f"Passed {counted(report.boards, 'board')} (seed {seed})."
    else:
        verdict, number = report.verdict.capitalize(), report.boards
        yield f"{verdict}: {report.cause}\nFound on board {number} of seed {seed}, and shrunk."
        yield _block("Input", report.input, "; --save FILE writes all of it")
        yield _block("Expected", report.expected or "")
        yield _block("Got", report.got or "")
        if report.stderr:
            yield _block("Standard error", "\n".join(report.stderr.splitlines()[-_SHOWN_LINES:]))
        if isinstance(problem, PuzzleJudge):
            yield _solution(problem, report.input)
    if report.left_children:
        yield "The program left other processes running. They were stopped."


def _warning(report: StressReport, problem: Judge[Any]) -> str | None:
    """Say how far to trust a verdict on a problem that is known only by its sample."""
    if problem.sample is None:
        return None
    if report.input is None:
        return (
            f"The inputs {GUARANTEE}, and the statement\n"
            "may allow others: compare its cells and sides with those above."
        )
    board, sample = problem.read(report.input), problem.sample
    hints = _differences(problem.format, sample.cells, board.cells)
    return "\n".join([f"The input {GUARANTEE}, so check it there.", *hints])


def _differences(format: Format, sample: bytes, cells: bytes) -> Iterator[str]:
    """Point out what the sample has and the failing input lacks, if that is often guaranteed."""
    singles = [letter for letter in dict.fromkeys(sample) if sample.count(letter) == 1]
    for letter in singles if len(singles) <= _MOST_SINGLES else ():
        if cells.count(letter) != 1 and chr(letter) not in format.counts:
            word = printable(format.words[chr(letter)])
            yield (
                f"Unlike the sample, it does not have exactly one {word}. If the statement\n"
                f"guarantees one, give --counts={shlex.quote(f'{word}=1')}."
            )
    if sample[0] == sample[-1] and {cells[0], cells[-1]} != {sample[0]}:
        word = printable(format.words[chr(sample[0])])
        yield (
            f"Unlike the sample, it lacks {word} in its first or last cell. If the statement\n"
            f"guarantees {word} in both, give --corners={shlex.quote(word)}."
        )


def _block(title: str, text: str, hint: str = "") -> str:
    lines = [printable(line.expandtabs()) for line in text.splitlines()] or ["(nothing)"]
    shown = [line[:_SHOWN_WIDTH] for line in lines[:_SHOWN_LINES]]
    return "\n".join([f"{title}{'' if shown == lines else f' (cut short{hint})'}:", *shown])


def _solution(problem: PuzzleJudge, text: str) -> str:
    puzzle = problem.puzzle(problem.read(text))
    found = puzzle.solve()
    picture = draw_for(sys.stdout, solution_scene(puzzle, found))
    if found and problem.cap is not None and found.length > problem.cap:
        picture += f", which is more than the {problem.cap} allowed"
    return f"Solution:\n{picture}"
