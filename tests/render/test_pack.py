"""Writing the playable page. tests/browser plays it."""

import json
import os
import re
from pathlib import Path
from unittest import mock
from urllib.request import url2pathname

import pytest
from commands import ROOT, cli, is_one_line_error

import gridbfs
from gridbfs import MarbleEscape, SearchLimitError, TwoCoins, WallBreak, gallery


def levels_in(path):
    data = re.search(r'type="application/json">(.*?)</script>', Path(path).read_text("utf-8"))
    return json.loads(data[1])


def test_every_board_of_every_file_is_a_level(tmp_path):
    page, maze = tmp_path / "pack.html", ROOT / "examples/walls.txt"
    done = cli("play", "walls", maze, "-", "--out", page, stdin="1 2\n00\n1 4\n0110\n")
    assert (done.status, done.out) == (0, "")
    assert done.err == f"gridbfs: warning: board 2 has no solution\n3 levels in {page}\n"
    assert [level["par"] for level in levels_in(page)] == [14, 1, None]


@pytest.mark.parametrize("has_browser", [True, False])
def test_it_opens_the_page_unless_it_is_given_a_name(tmp_path, monkeypatch, has_browser):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    with mock.patch("webbrowser.open", return_value=has_browser) as opened:
        assert cli("play", "coins", "--out", tmp_path / "named.html", stdin="oo").status == 0
        done = cli("play", "coins", stdin="oo")
    opened.assert_called_once()
    path = url2pathname(opened.call_args.args[0].removeprefix("file://"))
    assert os.path.basename(path) in done.err and levels_in(path)[0]["par"] == 1
    assert ("No browser" in done.err) != has_browser


def test_a_bad_board_writes_nothing(tmp_path):
    page, board = tmp_path / "pack.html", tmp_path / "board.txt"
    board.write_text("1 2\nRO\n1 2\nR.\n")
    done = cli("play", "marbles", board, "--out", page)
    assert is_one_line_error(done) and "board 2" in done.err and not page.exists()
    assert "overwritten" in cli("play", "marbles", board, "--out", board).err


def test_a_level_that_is_too_large_is_refused(tmp_path, monkeypatch):
    done = cli("play", "walls", "--out", tmp_path / "a.html", stdin="0" * 101)
    assert is_one_line_error(done, 3) and "100 cells a side" in done.err
    monkeypatch.setattr("gridbfs._render.web.level.MOST_POSITIONS", 50)
    for large in (WallBreak(["0" * 9] * 9), gallery.SlidingTiles("123\n045")):
        with pytest.raises(SearchLimitError, match="at most 50 positions") as caught:
            gridbfs.save([TwoCoins("oo"), large], tmp_path / "a.html")
        assert caught.value.index == 1
    assert list(tmp_path.iterdir()) == []


def test_save_takes_a_puzzle_or_many(tmp_path):
    page, puzzle = tmp_path / "PACK.HTML", MarbleEscape("RO")
    for thing, count in ((puzzle, 1), (iter([puzzle, TwoCoins("oo")]), 2)):
        gridbfs.save(thing, page)
        assert len(levels_in(page)) == count
    for thing, word in (([], "at least one"), (puzzle.solve(), "not Solution"), ("RO", "not str")):
        with pytest.raises(ValueError, match=word):
            gridbfs.save(thing, page)
