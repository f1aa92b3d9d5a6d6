"""A user's own problem on the command line: as --like and --against, and as FILE.py:name."""

import json
import shlex
import sys
from pathlib import Path

import pytest
from commands import cli, is_one_line_error

pytestmark = pytest.mark.slow

PYTHON = [sys.executable, "-S"]
FILES = {
    "sample.txt": "2 3\n.*.\n*..\n",
    "square.txt": "2 2\n.*\n*.\n",
    "ragged.txt": "3 3\n.*.\n*.\n...\n",
    "stars.py": "import sys; print(sys.stdin.read().count('*'))",
    "one.py": "import sys; print(int('*' in sys.stdin.read()))",
    "picky.py": "import sys; text = sys.stdin.read(); assert '.' in text; print(text.count('*'))",
    "crash.py": "1 // 0",
    "mine.py": "from gridbfs import Problem\n"
    "stars = Problem(cells='.*', sides=(1, 2), answer=lambda text: text.count('*'))",
}


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])
    for name, text in FILES.items():
        Path(name).write_text(text)


def like(*options, sample="sample.txt", against="stars.py"):
    return "--like", sample, "--against", shlex.join([*PYTHON, against]), *options


def test_a_failure_comes_with_what_was_assumed():
    status, out, _ = cli("stress", *like("--save", "failing"), "--", *PYTHON, "one.py")
    assert status == 1 and Path("failing").read_text() in ("1 2\n**\n", "2 1\n*\n*\n")
    assert out.startswith("Wrong answer: expected 2, got 1\n")
    assert "Assumed from the sample:\n  The header is ROWS COLS.\n" in out
    assert "may break a guarantee that only the statement gives" in out
    assert "give --corners=." in out


def test_a_number_that_the_sample_has_once_is_pointed_out():
    Path("sample.txt").write_text("2 3\n0 9 0\n0 0 0\n")
    words = ["stress", *like(), "--", *PYTHON, "-c", "print(7)"]
    assert "--counts" not in cli(*words[:1], "--counts=9=1", *words[1:]).out
    assert "exactly one 9. If the statement\nguarantees one, give --counts=9=1." in cli(*words).out


def test_a_pass_says_what_was_left_out():
    words = ["stress", *like("--boards", 4, against="picky.py")]
    status, out, _ = cli(*words, "--", *PYTHON, "stars.py")
    assert status == 0 and out.startswith("Passed 4 boards (seed 0).\n\nThe reference refused 2 of")
    report = json.loads(cli(*words, "--json", "--", *PYTHON, "stars.py").out)
    assert (report["verdict"], report["refused"]) == ("passed", 2)
    assert "The cells are . *." in report["assumptions"] and "guarantee" in report["warning"]


def test_every_override_reaches_the_inputs():
    Path("sample.txt").write_bytes("\ufeff5\r\n3 3\r\n0 0 0\r\n0 2 0\r\n0 0 0\r\n".encode())
    options = {
        "--header": "K / COLS ROWS",
        "--cells": "-1 0-2",
        "--gap": " ",
        "--sides": "3,4-5",
        "--counts": "2=1 1=1-",
        "--numbers": "K=7-8",
        "--rim": "0",
        "--corners": "0",
    }
    flags = [f"{flag}={value}" for flag, value in options.items()]
    status, out, _ = cli("tests", *like(*flags, "--boards", 6), "set")
    assert status == 0 and "Assumed" not in out and "guarantee" in out
    texts = [path.read_text() for path in Path("set").glob("*.in")]
    assert len(texts) == 6
    for text in texts:
        (k,), (cols, rows), top, middle, bottom = (line.split(" ") for line in text.splitlines())
        assert k in "78" and rows == "3" and cols in "45" and top == bottom == ["0"] * int(cols)
        assert middle.count("2") == 1 and "1" in middle and middle[0] == middle[-1] == "0"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--like", "sample.txt"], "both --like SAMPLE and --against COMMAND"),
        (["--like", "sample.txt", "--against", "./absent"], "the reference does not start"),
        (["--like", "sample.txt", "--against", "stars.py"], "--against 'python stars.py'"),
        (["--like", "sample.txt", "--against", "'python"], "no closing quotation"),
        (like(against="crash.py"), "fails on the sample: it ended with exit status 1 (ZeroDiv"),
        (like(against="strs.py"), "did you mean 'stars.py'?"),
        (like(sample="absent.txt"), "absent.txt"),
        (like(sample="square.txt"), "give --header as 'ROWS COLS'"),
        (like(sample="ragged.txt"), "ragged.txt: line 3: ragged row"),
        (like("--header", "N M"), "give its range in --numbers"),
        (like("--sides", "5-"), "such as 2-50"),
        (like("--counts", "S"), "NAME=RANGE"),
        (like("--save", "sample.txt"), "the sample"),
        (like("--save", "stars.py"), "the reference"),
        (like("2206"), "in place of PROBLEM"),
        (["--like", "sample.txt", "--against", "python", "stars.py"], "put it in quotes"),
        (like("--header", "ROWS", "COLS"), "not beside 'COLS'"),
        (like("--cells", "a-c"), "use a b c"),
        (["mine.py"], "as mine.py:NAME"),
        (["mine.py:moons"], "mine.py has no problem 'moons'; it has stars"),
        (["absent.py:stars"], "absent.py"),
        (["absent:stars"], "FILE.py:name"),
        (["1234"], "--like SAMPLE"),
    ],
)
def test_usage_errors(words, cause):
    result = cli("stress", *words, "--", *PYTHON, "one.py")
    assert is_one_line_error(result) and cause in result.err and not result.out
    assert all(Path(name).read_text() == text for name, text in FILES.items())


def test_the_reference_runs_with_no_shell():
    against = f"{shlex.join(PYTHON)} stars.py > written"
    words = ["--like", "sample.txt", "--against", against, "--boards", 1]
    assert cli("tests", *words, "set").status == 0 and not Path("written").exists()


def test_the_four_commands_take_a_problem_from_a_file():
    problem = "mine.py:stars"
    assert cli("judge", problem, "sample.txt") == (0, "2\n", "")
    assert cli("check", problem, "sample.txt", "-", stdin="2") == (0, "ok\n", "")
    for output, status in (("3", 1), ("", 2)):
        words = ["check", problem, "--protocol", "testlib", "sample.txt", "-"]
        assert cli(*words, stdin=output).status == status
    assert cli("tests", problem, "--boards", 9, "set").out == "Wrote 9 tests to set\n"
    for path in Path("set").glob("*.in"):
        assert path.with_suffix(".out").read_text() == f"{path.read_text().count('*')}\n"
    status, out, _ = cli("stress", problem, "--", *PYTHON, "one.py")
    assert status == 1 and "expected 2, got 1" in out and "guarantee" not in out


def test_an_input_must_be_spaced_as_the_problem_says():
    result = cli("judge", "mine.py:stars", stdin="1 2\n* *\n")
    assert is_one_line_error(result) and "gap='', but the input has spaces between" in result.err
    assert cli("judge", "mine.py:stars", stdin="\ufeff\r\n1  2 \r\n** \r\n").out == "2\n"


def test_a_lone_problem_is_not_taken_for_the_folder():
    assert "required: DIR" in cli("tests", 2206).err
