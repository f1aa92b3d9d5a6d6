"""Files are written whole or not at all, and never over an input."""

import errno
import os
import stat
import subprocess
import sys
from pathlib import Path
from unittest import mock

import pytest
from commands import GRIDBFS, cli, is_one_line_error, python

from gridbfs._files import check_writable, write_whole

unix = pytest.mark.skipif(sys.platform == "win32", reason="needs Unix's links, modes or devices")
WRONG = ["--", sys.executable, "-S", "wrong.py"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(map(os.path.abspath, sys.path)))
    Path("wrong.py").write_text("print(0)")
    Path("board.svg").write_text("oo")
    Path("old").write_text("precious")


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def with_a_full_disk(size, code, *words):
    limit = f"import resource as r, sys; r.setrlimit(r.RLIMIT_FSIZE, ({size}, {size}))\n"
    return python(limit + code, *words, env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1"})


def test_a_file_is_made_or_replaced():
    before = contents()
    check_writable("new")
    check_writable("old")
    assert contents() == before
    write_whole("new", b"a\n")
    write_whole(Path("old"), b"b\n")
    assert contents() == before | {Path("new"): b"a\n", Path("old"): b"b\n"}


@pytest.mark.parametrize("path", ["missing/a", "old/a", ".", "new/", "", "x" * 300])
def test_an_error_names_the_file(path):
    before = contents()
    with pytest.raises(OSError) as caught:
        write_whole(path, b"a")
    assert caught.value.filename == path and contents() == before


def test_ctrl_c_leaves_no_draft():
    before = contents()
    with mock.patch("os.fsync", side_effect=KeyboardInterrupt), pytest.raises(KeyboardInterrupt):
        write_whole("old", b"a")
    assert contents() == before


def test_a_read_only_file_is_kept():
    os.chmod("old", 0o444)
    if os.access("old", os.W_OK):
        pytest.skip("this user may write to any file")
    with pytest.raises(PermissionError):
        write_whole("old", b"a")
    assert Path("old").read_text() == "precious"


@pytest.mark.parametrize("data", [b"", b"a\n", b"longer\nthan before"])
def test_a_file_that_cannot_be_replaced_is_overwritten(data):
    before = contents()
    with mock.patch("os.replace", side_effect=OSError(errno.EBUSY, "busy")):
        write_whole("old", data)
    assert contents() == before | {Path("old"): data}


@unix
def test_permissions_and_links_survive():
    os.chmod("old", 0o751)
    os.symlink("old", "link")
    os.symlink("new", "dangling")
    write_whole("link", b"a")
    write_whole("dangling", b"b")
    assert (os.readlink("link"), os.readlink("dangling")) == ("old", "new")
    assert (Path("old").read_bytes(), Path("new").read_bytes()) == (b"a", b"b")
    assert stat.S_IMODE(os.stat("old").st_mode) == 0o751
    assert os.stat("new").st_mode == os.stat("wrong.py").st_mode


def test_a_device_is_written_to():
    write_whole(os.devnull, b"a")
    assert stat.S_ISCHR(os.stat(os.devnull).st_mode)


@unix
@pytest.mark.slow
@pytest.mark.parametrize("redirection", ["| cat >> old", ">> old"])
def test_saving_to_standard_output(redirection):
    words = [*GRIDBFS, "stress", "2206", "--json", "--save", "/dev/stdout", *WRONG]
    subprocess.run(["sh", "-c", f'"$@" {redirection}', "sh", *words])
    text = Path("old").read_text()
    assert text.startswith('precious{"verdict"') and text.endswith("}\n1 1\n0\n")


@unix
@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("show coins board.svg --out good.svg", "good.svg"),
        ("tests 13460 . --force --boards 10", ".in"),
    ],
)
def test_a_full_disk_changes_nothing(words, name):
    assert cli(*words.replace("10", "3").split()).status == 0
    before = contents()
    code = "import gridbfs._cli as c; sys.exit(c.main(sys.argv[1:]))"
    result = with_a_full_disk(50, code, *words.split())
    assert is_one_line_error(result) and f"{name}: File too large" in result.err
    assert contents() == before


@unix
@pytest.mark.slow
def test_a_full_disk_spares_a_file_that_is_written_in_place():
    code = "import gridbfs._files as f; f._draft = lambda *_: None; f.write_whole('old', bytes(99))"
    assert "File too large: 'old'" in with_a_full_disk(50, code).err
    assert Path("old").read_text() == "precious"


@pytest.mark.parametrize(
    "link", [None, os.link, pytest.param(os.symlink, marks=unix)], ids=["path", "hard", "symbolic"]
)
def test_no_input_is_overwritten(link):
    def other_name(name):
        if link is None:
            return Path(name).resolve()
        link(name, f"link-to-{name}.svg")
        return f"link-to-{name}.svg"

    program, board, old = map(other_name, ["wrong.py", "board.svg", "old"])
    before = contents()
    for words in (
        ["show", "coins", "board.svg", "--out", board],
        ["stress", 2206, "--save", program, *WRONG],
        ["stress", 2206, "--save", "wrong.py", "--", sys.executable, "-m", "wrong"],
        ["stress", 2206, "--save", old, "--", "./old"],
        ["stress", 2206, "--save", old, "--", "sh", "-c", "cat|python 'old'"],
        ["stress", 2206, "--save", old, "--", "runner", "--script=old"],
    ):
        result = cli(*words)
        assert is_one_line_error(result) and "would be overwritten" in result.err
    assert contents() == before


@pytest.mark.slow
def test_standard_input_is_an_input_too():
    with open("board.svg") as board:
        words = [*GRIDBFS, "show", "coins", "--out", "board.svg"]
        assert subprocess.run(words, stdin=board, capture_output=True).returncode == 2
    assert Path("board.svg").read_text() == "oo"


def test_an_unwritable_save_is_known_before_the_run():
    result = cli("stress", 2206, "--save", "missing/a", "--", "no-such-program")
    assert is_one_line_error(result) and "missing/a: No such file" in result.err


@pytest.mark.slow
def test_a_save_that_fails_late_keeps_the_verdict():
    os.mkdir("gone")
    code = "import os; os.rmdir('gone')"
    result = cli("stress", 2206, "--save", "gone/a", "--", sys.executable, "-S", "-c", code)
    assert is_one_line_error(result, 1) and "not saved: gone/a" in result.err
    assert result.out.startswith("Wrong answer")
