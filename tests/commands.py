"""Ways for tests to call the command line."""

import io
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from gridbfs._cli import main

ROOT = Path(__file__).resolve().parents[1]
GRIDBFS = [sys.executable, "-m", "gridbfs"]


class Result(NamedTuple):
    status: int
    out: str
    err: str


def cli(*words, stdin=""):
    """In this process, which is quick."""
    data = stdin.encode() if isinstance(stdin, str) else stdin
    out, err = io.StringIO(), io.StringIO()
    with (
        mock.patch.object(sys, "stdin", io.TextIOWrapper(io.BytesIO(data))),
        redirect_stdout(out),
        redirect_stderr(err),
    ):
        try:
            status = main([str(word) for word in words])
        except SystemExit as stop:
            status = stop.code
    return Result(status, out.getvalue(), err.getvalue())


def python(code, *words, **options):
    done = subprocess.run(
        [sys.executable, "-c", code, *map(str, words)], capture_output=True, text=True, **options
    )
    return Result(done.returncode, done.stdout, done.stderr)


def on_a_terminal(words, **options):
    """What a command writes to a pseudo-terminal that is both of its output streams."""
    import os
    import pty
    import termios

    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (40, 100))
    with subprocess.Popen([*map(str, words)], stdout=theirs, stderr=theirs, **options):
        os.close(theirs)
        written = b""
        try:
            while chunk := os.read(ours, 1 << 16):
                written += chunk
        except OSError:  # how Linux says that the other end is closed
            pass
    os.close(ours)
    return written.decode()


def is_one_line_error(result, status=2):
    return (
        result.status == status
        and result.err.startswith("gridbfs: ")
        and result.err.count("\n") == 1
    )
