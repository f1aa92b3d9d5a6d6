"""The limit is on CPU time, for commands and for functions. Sleep stands in for a busy machine."""

import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from commands import cli

from gridbfs import stress

pytestmark = pytest.mark.slow

PYTHON = [sys.executable, "-S", "-c"]


@pytest.fixture
def backstop(monkeypatch):
    def put_at(seconds):
        monkeypatch.setattr("gridbfs._judge.runs._BACKSTOP_FACTOR", 0)
        monkeypatch.setattr("gridbfs._judge.runs._LEAST_BACKSTOP", seconds)

    put_at(60)
    return put_at


@pytest.fixture(params=["main thread", "other thread", "no setitimer"])
def judged(request, monkeypatch, backstop):
    def judge(function):
        if request.param != "other thread":
            return stress(2206, function, boards=1, time_limit=0.05)
        with ThreadPoolExecutor() as pool:
            return pool.submit(stress, 2206, function, boards=1, time_limit=0.05).result()

    if request.param == "no setitimer":
        monkeypatch.delattr(signal, "setitimer", raising=False)
    return judge


def spin(text):
    while True:
        pass


def test_an_endless_function_is_interrupted(judged):
    def stubborn(text):
        try:
            spin(text)
        except BaseException:
            spin(text)

    for function in (spin, stubborn):
        report = judged(function)
        assert report.verdict == "time limit" and "within 0.05 s of CPU time" in report.cause
    assert "gridbfs watchdog" not in [thread.name for thread in threading.enumerate()]


def test_a_waiting_function_meets_only_the_backstop(judged, backstop):
    assert judged(lambda text: time.sleep(0.15) or 1).verdict == "passed"
    backstop(0.1)
    assert "within 0.1 s on the clock" in judged(lambda text: time.sleep(0.15) or 1).cause


def test_a_waiting_command_meets_only_the_backstop(backstop):
    command = [*PYTHON, "import time; time.sleep(1.1); print(1)"]
    assert stress(2206, command, boards=1, time_limit=1).verdict == "passed"
    backstop(0.2)
    report = stress(2206, [*PYTHON, "import time; time.sleep(60)"], time_limit=0.2)
    assert report.verdict == "time limit" and "within 0.2 s" in report.cause


@pytest.mark.parametrize("json", [[], ["--json"]])
def test_an_endless_command_is_told_of_the_options(json):
    result = cli("stress", 2206, "--time-limit", 0.1, *json, "--", *PYTHON, "while True: pass")
    assert result.status == 1
    assert all(part in result.out for part in ("0.1 s of CPU time", "--time-limit", "--max-side"))


@pytest.mark.skipif(sys.platform != "linux", reason="others may not show a running child's time")
def test_children_count(backstop):
    command = ["sh", "-c", '"$@"; true', "sh", *PYTHON, "while True: pass"]
    assert "within 0.1 s of CPU time" in stress(2206, command, time_limit=0.1).cause


def test_a_child_ends_with_the_run(tmp_path):
    """The child would hold a lock for a minute."""
    child = "import sqlite3, sys, time; base = sqlite3.connect(sys.argv[1]);"
    child += "base.execute('begin exclusive'); print(flush=True); time.sleep(60)"
    parent = "import subprocess as s, sys; s.Popen(sys.argv[1:], stdout=s.PIPE).stdout.readline();"
    command = [*PYTHON, f"{parent} print(1)", *PYTHON, child, tmp_path / "lock"]
    sqlite3 = pytest.importorskip("sqlite3")
    assert stress(2206, command, boards=1, time_limit=60).verdict == "passed"
    base = sqlite3.connect(tmp_path / "lock", timeout=20)
    assert base.execute("begin exclusive").connection.in_transaction
    base.close()
