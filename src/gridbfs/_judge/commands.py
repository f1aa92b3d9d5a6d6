"""Run another program, with no shell, and leave nothing of it running.

Its three streams are files. Unlike pipes, they cannot block us, whether it ignores its input or
a child of it keeps them open.
"""

import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from tempfile import TemporaryFile
from time import perf_counter, sleep
from typing import IO

from gridbfs._errors import UsageError
from gridbfs._judge.check import MOST_OUTPUT
from gridbfs._judge.runs import Run

_MOST_STDERR = 64 << 20
_SHOWN_STDERR = 4000  # from its end, where the cause is
_POLL_SECONDS = 0.004
_MARK = "GRIDBFS_STRESS_RUN"  # in the environment, by which we know its descendants


def run_command(command: Sequence[str], text: str, seconds: float) -> Run:
    with TemporaryFile() as stdin, TemporaryFile() as stdout, TemporaryFile() as stderr:
        stdin.write(text.encode())
        stdin.seek(0)
        mark, elders = os.urandom(8).hex(), _process_ids()
        process = _start(command, stdin, stdout, stderr, mark)
        try:
            late = _wait(process, seconds, stdout, stderr)
            status = process.returncode
        finally:
            strays = _stop_all(process, f"{_MARK}={mark}".encode(), elders)
        crash = _crash(status)
        if _size(stderr) > _MOST_STDERR:
            crash = f"it flooded its standard error with over {_MOST_STDERR >> 20} MB"
        stdout.seek(0)
        stderr.seek(max(0, _size(stderr) - _SHOWN_STDERR))
        errors = stderr.read(_SHOWN_STDERR).decode(errors="replace")
        return Run(stdout.read(MOST_OUTPUT + 1), errors, crash, late, strays and status is not None)


def _start(
    command: Sequence[str], stdin: IO[bytes], stdout: IO[bytes], stderr: IO[bytes], mark: str
) -> "subprocess.Popen[bytes]":
    try:
        return subprocess.Popen(
            command,
            stdin=stdin,
            stdout=stdout,
            stderr=stderr,
            env={**os.environ, _MARK: mark},
            start_new_session=True,
        )
    except (OSError, ValueError) as error:
        hint = ""
        if " " in command[0]:
            hint = "; there is no shell, so give the program and its arguments as separate words"
        elif os.path.isfile(command[0]):
            hint = f"; name its interpreter first, or run a compiled program as ./{command[0]}"
        cause = getattr(error, "strerror", None) or error
        raise UsageError(f"cannot run {command[0]!r}: {cause}{hint}") from None


def _size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size


def _wait(
    process: "subprocess.Popen[bytes]", seconds: float, stdout: IO[bytes], stderr: IO[bytes]
) -> bool:
    """Until it ends, floods a stream or runs out of time. True for the last."""
    deadline = perf_counter() + seconds
    while _size(stdout) <= MOST_OUTPUT and _size(stderr) <= _MOST_STDERR:
        with suppress(subprocess.TimeoutExpired):
            process.wait(_POLL_SECONDS)
            break
        if perf_counter() > deadline:
            return True
    return False


def _crash(status: int | None) -> str | None:
    if not status:
        return None
    if status > 0:
        return f"it ended with exit status {status}"
    return f"it was ended by signal {-status} ({signal.strsignal(-status)})"


def _stop_all(process: "subprocess.Popen[bytes]", mark: bytes, elders: set[str]) -> bool:
    """Kill the process and its descendants. True if any of them was running."""
    if sys.platform == "win32":
        if process.poll() is None:
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
        process.kill()
        process.wait()
        return False
    found = False
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL)
        found = True
    process.wait()
    for _ in range(200):  # those that left its group; they may be forking even now
        if not (marked := _marked(mark, elders)):
            break
        found = True
        for pid in marked:
            with suppress(ProcessLookupError, PermissionError):
                os.kill(pid, signal.SIGKILL)
        sleep(_POLL_SECONDS)
    return found


def _process_ids() -> set[str]:
    return set(filter(str.isdigit, os.listdir("/proc"))) if sys.platform == "linux" else set()


def _marked(mark: bytes, elders: set[str]) -> list[int]:
    """On Linux, the processes that began since this run did and carry its mark."""
    marked = []
    for pid in _process_ids() - elders:
        with suppress(OSError), open(f"/proc/{pid}/environ", "rb") as environment:
            if mark in environment.read():
                marked.append(int(pid))
    return marked
