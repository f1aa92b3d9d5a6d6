"""The checker, as each judging system calls it."""

from pathlib import Path
from xml.etree import ElementTree

import pytest
from commands import cli, is_one_line_error

TWO_WAYS = "6 5\n#####\n#R..#\n#..O#\n#####\n#B###\n#####\n"


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    texts = {"in": TWO_WAYS, "right": "2\nDR\n", "wrong": "7\n", "bad": "5 5\n#", "empty": ""}
    for name, text in texts.items():
        Path(name).write_text(text)
    Path("feedback").mkdir()


def check(words, stdin=""):
    return cli("check", 15644, *words.split(), stdin=stdin)


@pytest.mark.parametrize(
    ("output", "verdict", "testlib"),
    [
        ("2\nDR\n", "ok", 0),
        ("2 \r\nRD\t\r\n\r\n", "ok", 0),
        ("2\r\nRD".encode("utf-16"), "ok", 0),
        ("3\nDLR", "expected 2, got 3", 1),
        ("3\r\nDLR".encode("utf-16"), "expected 2, got 3", 1),
        ("-1", "expected 2, got -1", 1),
        ("2\nDLR", "the second has 3 moves", 1),
        ("2\nDL", "DL does not solve", 1),
        ("2", "second line, with the moves, is missing", 2),
        ("2\nD R", "no spaces", 2),
        ("2\nDR\n\ndone", "more after the answer: 'done'", 2),
        ("two", "got 'two'", 2),
        ("02\nDR", "got 02", 2),
        ("", "empty", 2),
        (b"\x80", "not text", 2),
        pytest.param("3\n" * (1 << 20), "far too long", 2, id="long"),
    ],
)
def test_verdicts(output, verdict, testlib):
    Path("out").write_bytes(output.encode() if isinstance(output, str) else output)
    status, out, _ = check("in out")
    assert verdict in out and status == (verdict != "ok")
    status, out, err = check("in out right --protocol testlib")
    assert (status, out) == (testlib, "") and verdict in err
    assert check("in right feedback --protocol kattis", output).status == 42 + (verdict != "ok")


def test_a_loss_is_replayed():
    Path("in").write_text("4 5\n#####\n#ROB#\n#####\n#####\n")
    assert "L loses at move 1" in check("in -", "1\nL").out


@pytest.mark.parametrize(
    ("words", "oj", "testlib"),
    [
        ("in right right", 0, 0),
        ("in wrong right", 1, 1),
        ("in right wrong", 0, 3),
        ("bad right", 2, 3),
        ("missing right", 2, 3),
        ("in missing right", 2, 2),
        ("in right missing", 2, 3),
        ("", 2, 3),
        ("in", 2, 3),
        ("in right --nonsense", 2, 3),
        ("in right right --testset", 2, 3),
        ("in right right -appes", 2, 3),
        ("in right right report extra", 2, 3),
        ("in right right report", 2, 0),
        ("in wrong right report -APPES", 2, 1),
        ("--testset tests in right --group 1 right report -appes", 2, 0),
        ("in right right missing/report", 2, 3),
    ],
)
def test_statuses(words, oj, testlib):
    assert check(words).status == oj
    assert check(f"--protocol testlib {words}").status == testlib
    assert check(f"{words} --protocol=testlib").status == testlib


def test_testlib_fails_whatever_the_error(monkeypatch):
    assert is_one_line_error(cli("check", 1, "in", "right", "--protocol", "testlib"), 3)
    monkeypatch.setattr("gridbfs._cli.check.read_input", lambda _: bytes(1 << 62))
    assert is_one_line_error(check("--protocol testlib in right right report -appes"), 3)
    assert ElementTree.parse("report").getroot().get("outcome") == "fail"


@pytest.mark.parametrize(
    ("words", "outcome", "message"),
    [
        ("in right right", "accepted", "ok"),
        ("in wrong right", "wrong-answer", "expected 2, got 7"),
        ("in - right", "presentation-error", "got '</result>&\ud55c'"),
        ("in right wrong", "fail", "the answer in wrong is wrong"),
        ("bad right right", "fail", "bad test"),
    ],
)
def test_testlib_reports(words, outcome, message):
    check(f"--protocol testlib {words} report", "</result>&\ud55c")
    assert message in Path("report").read_text("utf-8")
    check(f"--protocol testlib {words} report -appes", "</result>&\ud55c")
    result = ElementTree.parse("report").getroot()
    assert (result.tag, result.attrib) == ("result", {"outcome": outcome})
    assert message in result.text


@pytest.mark.parametrize("name", ["in", "./right", "feedback/../wrong"])
def test_a_report_overwrites_no_input(name):
    before = Path(name).read_text()
    result = check(f"--protocol testlib in wrong right {name}")
    assert result.status == 3 and "overwritten" in result.err and Path(name).read_text() == before


@pytest.mark.parametrize(
    "extra", ["", "float_tolerance 1e-6", "--help", "-h", "--protocol oj", "-- -x", "--group", "*"]
)
@pytest.mark.parametrize("answer", ["right", "empty"])
def test_kattis(answer, extra):
    for words in (
        f"15644 --protocol kattis in {answer} feedback/ {extra}",
        f"--protocol=kattis 15644 in {answer} feedback {extra}",
        f"15644 in {answer} feedback flag --protocol kattis {extra}",
    ):
        assert cli("check", *words.split(), stdin="2\nRD").status == 42
        assert cli("check", *words.split(), stdin="7\n").status == 43
        assert Path("feedback/judgemessage.txt").read_text() == "wrong answer: expected 2, got 7\n"


@pytest.mark.parametrize("words", ["in right", "bad right feedback", "in wrong feedback"])
def test_kattis_without_a_verdict(words):
    assert is_one_line_error(check(f"--protocol kattis {words}", "2\nRD"))


def test_kattis_keeps_its_verdict_without_feedback():
    result = check("--protocol kattis in right missing", "7")
    assert is_one_line_error(result, 43) and "judgemessage.txt" in result.err
