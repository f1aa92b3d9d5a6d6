"""Count a board's shortest solutions and its dead positions, and place its pieces hardest."""

import json
import sys
from argparse import Namespace

from gridbfs._cli import options
from gridbfs._cli.inputs import opened_puzzle
from gridbfs._puzzles import PUZZLES
from gridbfs._puzzles.pieces import Analysis, PiecePuzzle
from gridbfs._words import counted

_KINDS = {name: kind for name, kind in PUZZLES.items() if issubclass(kind, PiecePuzzle)}


def configure(parser: options.Parser) -> None:
    options.add_puzzle(parser, _KINDS)
    options.add_file(parser)
    parser.add_argument("--json", action="store_true", help="one object")
    parser.add_argument(
        "--no-hardest", action="store_true", help="skip the search over every placement"
    )
    options.add_search_options(parser, max_moves=False)


def run(args: Namespace) -> int:
    sys.set_int_max_str_digits(0)  # the number of solutions is exact, however long
    with opened_puzzle(args) as puzzle:
        assert isinstance(puzzle, PiecePuzzle)
        analysis = puzzle.analyze(args.backend, args.max_memory)
        if not args.json:
            print(_in_words(analysis), flush=True)
        wanted = puzzle._is_pair() and not args.no_hardest
        hardest = puzzle.hardest(args.backend, args.max_memory) if wanted else None
        best = hardest and hardest.solve(None, args.backend, args.max_memory)
    if args.json:
        placed = {"hardest": hardest and str(hardest), "hardest_length": best and best.length}
        print(json.dumps(analysis._asdict() | placed))
    elif best:
        print(f"Hardest placement: {counted(best.length, 'move')}\n{hardest}", end="")
    elif wanted:
        print("Hardest placement: none wins")
    return options.DONE


def _in_words(analysis: Analysis) -> str:
    length, solutions, states, dead = analysis
    return (
        f"Fewest moves: {'no solution' if length is None else length}\n"
        f"Shortest solutions: {solutions:,}\n"
        f"Reachable positions: {states:,}\n"
        f"Dead positions: {dead:,} ({dead / states:.0%})"
    )
