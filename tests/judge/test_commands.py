"""stress, check and tests on the command line, with real programs."""

import json
import os
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from commands import GRIDBFS, ROOT, cli, is_one_line_error, python

PROGRAMS = [sys.executable, "-S", ROOT / "tests" / "programs.py"]
BOARD = "5 5\n#####\n#R.B#\n#.#.#\n#O..#\n#####\n"
TWO_WAYS = "6 5\n#####\n#R..#\n#..O#\n#####\n#B###\n#####\n"
linux = pytest.mark.skipif(sys.platform != "linux", reason="looks at /proc")


def stress_code(code, *options):
    result = cli("stress", 2206, "--json", *options, "--", sys.executable, "-S", "-c", code)
    return result.status, json.loads(result.out)


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] not in "ZX"
    except OSError:
        return False


@pytest.mark.slow
def test_a_failure_is_shown_and_saved(tmp_path):
    saved = tmp_path / "failing.txt"
    status, out, _ = cli("stress", 13460, "--save", saved, "--", *PROGRAMS, 13460, "eleventh")
    assert status == 1 and out.startswith("Wrong answer: expected -1, got 11\n")
    assert f"Input:\n{saved.read_text()}\nExpected:\n-1\n\nGot:\n11\n" in out
    assert out.endswith("Solved in 11 moves, which is more than the 10 allowed\n")


@pytest.mark.slow
def test_a_pass_claims_only_its_boards():
    result = cli("stress", 15644, "--boards", 20, "--", *PROGRAMS, 15644, "none")
    assert result == (0, "Passed 20 boards (seed 0).\n", "")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "verdict", "cause"),
    [
        ("import time; time.sleep(60)", "time limit", "within 1 s"),
        ("while True: print('1' * 9999)", "wrong answer", "far too long"),
        ("import os\nwhile True: os.write(2, bytes(1 << 20))", "runtime error", "flooded"),
        ("import os; os.write(1, b'\\x80\\x81')", "wrong answer", "not text"),
        ("pass", "wrong answer", "empty"),
        ("print(1); exit_()", "runtime error", "exit status 1"),
        ("import os; os.abort()", "runtime error", "signal" if os.name == "posix" else "status"),
    ],
)
def test_unruly_programs(code, verdict, cause):
    status, report = stress_code(code, "--time-limit", 1)
    assert (status, report["verdict"], report["input"], report["expected"]) == (
        1,
        verdict,
        "1 1\n0\n",
        "1\n",
    )
    assert cause in report["cause"] and len(report["got"]) < 10_000
    assert "exit_" not in code or "NameError" in report["stderr"]


@linux
@pytest.mark.slow
@pytest.mark.parametrize("ending", ["print(0)", "time.sleep(60)"])
def test_children_are_stopped(tmp_path, ending):
    code = f"""if True:
        import subprocess, time
        children = [subprocess.Popen(["sleep", "60"], start_new_session=new) for new in (0, 1)]
        with open({str(tmp_path / "pids")!r}, "w") as file:
            print(*[child.pid for child in children], file=file)
        {ending}"""
    status, report = stress_code(code, "--time-limit", 1)
    assert (status, report["left_children"]) == (1, ending == "print(0)")
    assert [is_running(pid) for pid in (tmp_path / "pids").read_text().split()] == [False, False]


@linux
@pytest.mark.slow
def test_the_program_does_not_outlive_stress(tmp_path):
    path = tmp_path / "pid"
    code = f"import os, time; print(os.getpid(), file=open({str(path)!r}, 'w'), flush=True);"
    code += "time.sleep(60)"
    with subprocess.Popen(
        [*GRIDBFS, "stress", "2206", "--", sys.executable, "-c", code]
    ) as process:
        while process.poll() is None and not (path.exists() and path.read_text()):
            time.sleep(0.02)
        process.send_signal(signal.SIGTERM)
        assert process.wait() == 130
    assert not is_running(path.read_text().strip())


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--", "no-such-program-anywhere"], "cannot run"),
        (["--", "echo 1; echo 2"], "no shell"),
        (["python", "a.py"], "after --"),
        (["--time-limit", "nan", "--", "x"], "time limit"),
    ],
)
def test_usage_errors(words, cause):
    result = cli("stress", 16197, *words)
    assert is_one_line_error(result) and cause in result.err


@pytest.fixture
def file(tmp_path):
    def write(data):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.txt"
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return path

    return write


@pytest.mark.parametrize(
    ("output", "verdict"),
    [
        ("2\nDR\n", "ok"),
        ("2 \r\nRD\t\r\n\r\n", "ok"),
        ("2\r\nRD".encode("utf-16"), "ok"),
        ("3\nDLR", "expected 2, got 3"),
        ("2", "second line, with the moves, is missing"),
        ("2\nD R", "no spaces"),
        ("2\nDLR", "the second has 3 moves"),
        ("2\nDL", "DL does not solve"),
        ("2\nDR\n\ndone", "more after the answer: 'done'"),
        ("two", "got 'two'"),
        ("", "empty"),
        (b"\x80", "not text"),
    ],
)
def test_check(file, output, verdict):
    status, out, _ = cli("check", 15644, file(TWO_WAYS), file(output))
    assert verdict in out and status == (verdict != "ok")


def test_check_replays_a_loss(file):
    board = "4 5\n#####\n#ROB#\n#####\n#####\n"
    assert "L loses at move 1" in cli("check", 15644, file(board), file("1\nL")).out


def test_protocols(file, tmp_path):
    board, right, wrong, bad = file(BOARD), file("1\n"), file("2\n"), file("5 5\n#")
    for files, default, testlib in [
        ((board, right, right), 0, 0),
        ((board, wrong, right), 1, 1),
        ((board, right, wrong), 0, 3),
        ((bad, right), 2, 3),
        ((tmp_path / "missing", right), 2, 3),
        ((board,), 2, 2),
    ]:
        assert cli("check", 13460, *files).status == default
        assert cli("check", 13460, *files, "--protocol", "testlib").status == testlib
    kattis = ["check", 13460, "--protocol", "kattis", board, right, tmp_path]
    assert cli(*kattis, stdin="1\n").status == 42
    assert cli(*kattis, stdin="7\n").status == 43
    assert (tmp_path / "judgemessage.txt").read_text() == "wrong answer: expected 1, got 7\n"


def test_a_test_set_is_seeded_and_overwrites_nothing(tmp_path):
    def contents(name):
        return {path.name: path.read_bytes() for path in (tmp_path / name).iterdir()}

    for name, seed in (("a", 1), ("b", 1), ("c", 2)):
        assert cli("tests", 13460, tmp_path / name, "--seed", seed, "--boards", 50).status == 0
    assert contents("a") == contents("b") != contents("c")
    assert any("optimum-11.in" in name for name in contents("a"))
    for path in (tmp_path / "a").glob("*.in"):
        assert cli("judge", 13460, path).out == path.with_suffix(".out").read_text()
    (tmp_path / "a" / "001-one-row.in").unlink()
    (tmp_path / "a" / "001-one-row.out").write_text("mine")
    before, words = contents("a"), ["tests", 13460, tmp_path / "a", "--seed", 1, "--boards", 50]
    assert is_one_line_error(cli(*words)) and contents("a") == before
    assert cli(*words, "--force").status == 0 and contents("a") == contents("b")


@pytest.mark.slow
@pytest.mark.parametrize(("flaw", "status"), [("none", 0), ("moves-reversed", 1)])
def test_online_judge_tools_runs_a_set(tmp_path, flaw, status):
    """oj looks for updates over the network at start, so that call is replaced first."""
    oj = """if True:
        import sys, setuptools, onlinejudge_command.update_checking as updates
        updates.run = lambda: True
        from onlinejudge_command.main import main
        main(sys.argv[1:])"""
    cli("tests", 15644, tmp_path, "--boards", 30)
    solver = shlex.join([*map(str, PROGRAMS), "15644", flaw])
    judge = shlex.join([*GRIDBFS, "check", "15644"])
    result = python(oj, "test", "-d", tmp_path, "-c", solver, "--judge-command", judge)
    assert result.status == status
    assert ("test failed" if status else "test success: 30 cases") in result.out + result.err
