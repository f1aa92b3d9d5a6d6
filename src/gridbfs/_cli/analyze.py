"""Count a board's shortest solutions and its dead positions, and place its pieces hardest."""

import json
import sys
from argparse import Namespace

from gridbfs._cli import options
from gridbfs._cli.inputs import opened_puzzle
from gridbfs._model.play import Analysis
from gridbfs._model.puzzle import Puzzle, kind_of, model_of
from gridbfs._words import counted


def configure(parser: options.Parser) -> None:
    options.add_puzzle(parser, _analyzes)
    options.add_file(parser)
    options.add_settings(parser)
    parser.add_argument("--json", action="store_true", help="one object")
    parser.add_argument(
        "--no-hardest", action="store_true", help="skip the search over every placement"
    )
    options.add_search_options(parser, max_moves=False)


def run(args: Namespace) -> int:
    sys.set_int_max_str_digits(0)  # the number of solutions is exact, however long
    with opened_puzzle(args, _analyzes) as puzzle:
        model = model_of(puzzle)
        analysis = model.analyze(args.backend, args.max_memory)
        if not args.json:
            print(_in_words(analysis), flush=True)
        wanted = model.can_place() and not args.no_hardest
        found = model.hardest(args.backend, args.max_memory) if wanted else None
    if args.json:
        placed = {"hardest": found and str(found[0]), "hardest_length": found and found[1]}
        print(json.dumps(analysis._asdict() | placed))
    elif found:
        hardest, length = found
        print(f"Hardest placement: {counted(length, 'move')}\n{hardest}", end="")
    elif wanted:
        print("Hardest placement: none wins")
    return options.DONE


def _analyzes(cls: type[Puzzle]) -> bool:
    return kind_of(cls).analyzes


def _in_words(analysis: Analysis) -> str:
    length, solutions, states, dead = analysis
    return (
        f"Fewest moves: {'no solution' if length is None else length}\n"
        f"Shortest solutions: {solutions:,}\n"
        f"Reachable positions: {states:,}\n"
        f"Dead positions: {dead:,} ({dead / states:.0%})"
    )
