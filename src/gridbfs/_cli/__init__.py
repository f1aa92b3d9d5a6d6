"""The command line. Each command is a module with `configure(parser)` and `run(args)`."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module

from gridbfs._cli.options import BAD_INPUT, DONE, INTERRUPTED, SEARCH_LIMIT, Parser, formats_help
from gridbfs._errors import GenerationError, GridBFSError, SearchLimitError
from gridbfs._version import __version__
from gridbfs._words import printable

COMMANDS = {
    "solve": "print the shortest solution of each board",
    "judge": "print exactly what a Baekjoon problem expects",
    "compare": "solve on both back ends, side by side",
    "show": "draw the solution, or your own moves, step by step",
    "analyze": "count solutions and dead ends, and find the hardest placement",
    "generate": "make boards whose optimum is exactly the moves asked for",
    "stress": "find a small board that a program gets wrong",
    "check": "say whether a program's output is right",
    "tests": "write a test set for a problem",
}
_STATUSES = """\
exit status: 0 done; 1 no solution, a wrong output or a failure found; 2 bad input or usage;
3 a search limit; 130 Ctrl-C"""


def main(argv: Sequence[str] | None = None) -> int:
    if sys.stdout is None:
        return _fail("standard output is closed", BAD_INPUT)
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    status = DONE
    try:
        try:
            status = _run(list(sys.argv[1:] if argv is None else argv))
        finally:
            sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # for the flush at exit
        return status
    except (SearchLimitError, GenerationError) as error:
        return _fail(error, SEARCH_LIMIT)
    except MemoryError:
        return _fail("the system has no more memory", SEARCH_LIMIT)
    except GridBFSError as error:
        return _fail(error, BAD_INPUT)
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else error, BAD_INPUT)


def _run(argv: list[str]) -> int:
    name = argv[0] if argv and argv[0] in COMMANDS else _ask_for_command(argv)
    command = import_module(f"{__name__}.{name}")
    parser = Parser(f"gridbfs {name}", command.__doc__)
    command.configure(parser)
    status: int = command.run(parser.parse(argv[1:]))
    return status


def _ask_for_command(argv: list[str]) -> str:
    """Answer --help or --version, or say that the command is missing."""
    commands = "\n".join(f"  {name:10}{summary}" for name, summary in COMMANDS.items())
    parser = Parser("gridbfs", f"The fewest moves in grid puzzles.\n\ncommands:\n{commands}")
    parser.epilog = f"{formats_help()}\n\n{_STATUSES}"
    parser.add_argument("--version", action="version", version=f"gridbfs {__version__}")
    parser.add_argument("command", choices=COMMANDS, metavar="COMMAND", help="each has a --help")
    name: str = parser.parse_args(argv[:1]).command
    return name


def _fail(cause: object, status: int) -> int:
    print("gridbfs:", printable(str(cause)), file=sys.stderr)
    return status
