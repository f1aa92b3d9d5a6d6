"""The time that `gridbfs judge` takes on each built-in problem's full-size inputs."""

import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import figure, table

from gridbfs._judge.problems import PROBLEMS

LARGEST = 10  # `gridbfs tests` ends its hundred inputs with at most this many of full size
LEAST_SECONDS = 0.2


def _seconds_of(*words: str | Path) -> float:
    """Run a command of gridbfs, and return its CPU time."""
    before = os.times()
    subprocess.run([sys.executable, "-m", "gridbfs", *words], capture_output=True, check=True)
    after = os.times()
    return (
        after.children_user + after.children_system - before.children_user - before.children_system
    )


def slowest() -> str:
    def rows() -> Iterator[list[str]]:
        for number in PROBLEMS:
            with TemporaryDirectory() as folder:
                _seconds_of("tests", number, folder)
                inputs = sorted(Path(folder).glob("*.in"))[-LARGEST:]
                seconds, path = max((_seconds_of("judge", number, each), each) for each in inputs)
            if seconds >= LEAST_SECONDS:
                yield [number, path.stem.partition("-")[2], figure(seconds)]

    return table(["Problem", "Input", "Seconds"], rows())
