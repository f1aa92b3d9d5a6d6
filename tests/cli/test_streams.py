"""Broken standard streams, with real processes."""

import os
import subprocess
import sys
from contextlib import ExitStack
from itertools import cycle, product

import pytest
from commands import GRIDBFS

pytestmark = pytest.mark.slow

COMMANDS = {  # each with its true exit status
    "solve walls many": 1,
    "check 2206 board wrong wrong": 1,
    "check 2206 board right": 0,
    "check 2206 board wrong --protocol testlib": 1,
    "check 2206 board right . --protocol kattis": 43,
    "solve walls board": 0,
    "solve walls missing": 2,
    "judge 2206 board": 0,
    "compare walls board": 0,
    "show walls board": 0,
    "analyze coins coins": 0,
    "generate coins --size 3x3 --moves 1": 0,
    "generate coins --size 1x2 --moves 9 --steps 1": 3,
    "stress 2206 --boards 1 -- PYTHON -S -c pass": 1,
    "tests 2206 set --boards 1": 0,
    "--help": 0,
}
FAULTS = ("pipe", "closed", "full")


def economical_matrix():
    """Every breakage for the first two commands, and for the others each fault once."""
    commands = list(COMMANDS)
    yield from product(commands[:2], ["stdout", "stderr"], FAULTS, ["", "1"])
    ways = cycle(product(["", "1"], ["stdout", "stderr", "stdout stderr", "stdout"]))
    for command, fault in product(commands[2:], FAULTS):
        unbuffered, streams = next(ways)
        yield command, streams, fault, unbuffered


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(map(os.path.abspath, sys.path)))
    many = "1 2\n00\n" * 500 + "1 4\n0110\n"  # more answers than a buffer holds, and then none
    texts = {"board": "1 2\n00\n", "many": many, "coins": "oo", "right": "2", "wrong": "7"}
    for name, text in texts.items():
        (tmp_path / name).write_text(text)


def run_broken(command, streams, fault, unbuffered):
    if fault == "closed" and sys.platform == "win32":
        pytest.skip("needs a shell that closes descriptors")
    if fault == "full" and sys.platform != "linux":
        pytest.skip("needs /dev/full")
    words = [*GRIDBFS, *(sys.executable if word == "PYTHON" else word for word in command.split())]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with ExitStack() as stack:
        if fault == "closed":
            closing = streams.replace("stdout", ">&-").replace("stderr", "2>&-")
            words = ["sh", "-c", f'exec "$@" {closing}', "sh", *words]
        else:
            broken = closed_pipe() if fault == "pipe" else os.open("/dev/full", os.O_WRONLY)
            stack.callback(os.close, broken)
            options |= dict.fromkeys(streams.split(), broken)
        env = {**os.environ, "PYTHONUNBUFFERED": unbuffered}
        return subprocess.run(words, input="", env=env, text=True, timeout=300, **options)


def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    return writer


@pytest.mark.parametrize(("command", "streams", "fault", "unbuffered"), list(economical_matrix()))
def test_a_broken_stream(command, streams, fault, unbuffered):
    done = run_broken(command, streams, fault, unbuffered)
    prints = COMMANDS[command] not in (2, 3) and "testlib" not in command
    lost = prints and "stdout" in streams and fault != "pipe"
    assert done.returncode == (2 if lost and "check" not in command else COMMANDS[command])
    if streams == "stdout":
        assert done.stderr.count("gridbfs: cannot write to standard output") == lost
        assert "Traceback" not in done.stderr and "Exception" not in done.stderr
    if streams == "stderr":
        assert bool(done.stdout) == prints and "gridbfs:" not in done.stdout


@pytest.mark.parametrize("workers", [1, 2])
def test_generate_stops_when_nobody_reads(workers):
    command = f"generate coins --size 4x4 --moves 2 --count 1000000000 --workers {workers}"
    done = run_broken(command, "stdout", "pipe", "")
    assert (done.returncode, done.stderr) == (0, "")


def test_the_streams_are_put_back(monkeypatch):
    from gridbfs._cli import main

    monkeypatch.setattr(sys, "stderr", None)
    before = sys.stdout
    assert main(["solve", "walls", "missing"]) == 2
    assert (sys.stdout, sys.stderr) == (before, None)
