"""Mazes as people draw them, and the texts that only look like one."""

import json
from pathlib import Path

import pytest
from commands import cli, is_one_line_error
from hypothesis import given
from hypothesis import strategies as st

from gridbfs import BoardError, MarbleEscape, TwoCoins, WallBreak

INPUTS = Path(__file__).with_name("inputs.jsonl").read_text("utf-8").splitlines()


@pytest.mark.parametrize("case", list(map(json.loads, INPUTS)), ids=lambda case: case["name"])
def test_boards_as_people_keep_them(case, backend):
    options = ["--breaks", 0] if case["puzzle"] == "walls" else []
    words = ["solve", case["puzzle"], "--json", "--backend", backend, *options]
    result = cli(*words, stdin=case["text"])
    if "error" in case:
        assert is_one_line_error(result) and case["error"] in result.err
    else:
        assert json.loads(result.out)["length"] == case["length"]


def test_other_letters():
    assert WallBreak("s#\n.e") == WallBreak("S1\n0E") == WallBreak("S#\n.G")
    assert MarbleEscape("GXb\nx*O") == MarbleEscape("R#B\n##O")


@pytest.mark.parametrize(
    ("kind", "title", "board"),
    [
        (WallBreak, "See", "1 2\nSG"),
        (WallBreak, "E1", "1 2\n00"),
        (WallBreak, "##  ##", "1 2\n00"),
        (WallBreak, "P2", "2 2\n01\n00"),
        (WallBreak, "0.5 0.5 0.5", "1 2\n00"),
        (WallBreak, "grid = [[1]]", "1 2\n00"),
        (WallBreak, '("small")', "[[0, 1]]"),
        (MarbleEscape, "Box", "1 2\nRO"),
    ],
)
def test_a_title_may_look_like_a_board(kind, title, board):
    assert kind(f"{title}\n{board}") == kind(board)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("# #\nS G", "#.#/S.G"),
        ("S# \n #G", "S#./.#G"),
        ("S  \n## \nG  ", "S../##./G.."),
        ("   \nS#G\n   \n", ".../S#G/..."),
        ("####\n#S\n# G#\n####", "####/#S../#.G#/####"),
        ("\n    #####\n    #S G#\n    #####\n    ", "#####/#S.G#/#####"),
        ("#####\n    #S G#\n    #####", "#####/#S.G#/#####"),
        ("\t#####\n\t#S G#\n\t#####", "#####/#S.G#/#####"),
        ("#####  \r\n#S G#  \r\n#####  \r\n", "#####/#S.G#/#####"),
        ("#####\n\n#S G#\n\n#####", "#####/#S.G#/#####"),
        ("```\n#####\n#S\xa0G#\n```", "#####/#S.G#"),
        ("Maze\n3 3\n#S#\n\n#G#", "#S#/.../#G#"),
        ("2 3\n  S\n #G", "..S/.#G"),
        ("2 3\n# S #\n# G #", "#S#/#G#"),
        ("# S .\n# G #", "#S./#G#"),
        ("#S#\n\n#G#", "#S#/#G#"),
        ("  S#\n  G#", "S#/G#"),
        ("['S  ', '   ', '# G']", "S../.../#.G"),
        ([["S", " "], [" ", "E"]], "S./.G"),
    ],
)
def test_spaces(text, rows):
    assert WallBreak(text) == WallBreak(rows.split("/"))


@given(st.integers(1, 6).flatmap(lambda n: st.lists(st.text(" #", min_size=n, max_size=n))))
def test_a_framed_maze_reads_the_same_with_spaces_or_dots(inside):
    width = len(inside[0]) if inside else 1
    rows = ["#S" + "#" * width, *(f"#{row}#" for row in inside), "#" * width + "E#"]
    dotted = WallBreak([row.replace(" ", ".") for row in rows])
    assert WallBreak(rows) == WallBreak("".join(f"  {row} \n" for row in rows)) == dotted
    assert WallBreak(repr(rows)) == WallBreak([f"{len(rows)} {width + 2}", *rows]) == dotted


def test_several_mazes_with_spaces():
    mazes = "One\n1 3\nS E\nSee\n3 3\n#S#\n   \n#G#\n"
    assert cli("solve", "walls", stdin=mazes).out == "board 1: 2 moves: RR\nboard 2: 2 moves: DD\n"


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        (WallBreak, "01\n\n00\n01"),
        (WallBreak, "01\n00\n\n00\n01\n\n00"),
        (TwoCoins, "o.\n..\n\n.o\n.."),
        (MarbleEscape, "R.\n..\n\n.O\nR."),
    ],
)
def test_blank_lines_inside_one_board(kind, text):
    assert kind(text) == kind(text.split())


@pytest.mark.parametrize(
    ("kind", "board", "cause", "line"),
    [
        (WallBreak, "0\t\t1\n0\t\t0", "cell.* is empty", 1),
        (WallBreak, "2 2\n0\t1\n0\t \t0", "cell.* is empty", 3),
        (WallBreak, "S\t#\t\n\t#\tG", "cell.* is empty", 2),
        (TwoCoins, "o\t\t#\n#\t\to", "cell.* is empty", 1),
        (WallBreak, "01\n00\n\n\n000\n010", "2 boards; put a size line", 5),
        (WallBreak, "S.\n.G\n\nS#\n.G\n\n..\n..", "3 boards; put a size line", 4),
        (WallBreak, "0.0 1.0\n0.0 0.0\n\n0.0 1.0\n0.0 0.0", "2 boards; put a size line", 4),
        (WallBreak, "S #\n# G\n\nS #\n# G", "may part two boards", 3),
        (TwoCoins, "o.\n.o\n\no.\n.o", "2 boards; put a size line", 4),
        (MarbleEscape, "R.\n.O\n,,\nR.\nBO", "2 boards; put a size line", 4),
        (WallBreak, "  S #\n  # #\n  G #", "an indent or floor", 1),
        (WallBreak, "####\n#SG\n####", "ragged", 2),
        (WallBreak, "2 4\n####\n#SG", "ragged", 3),
        (WallBreak, "1 4\nS  G\n ## #", "a row more than the size line says", 3),
        (WallBreak, "S.G\n..E", "second goal", 2),
        (WallBreak, '["S .", "..G"]', r"unknown cell ' ' at \(0, 1\)", None),
        (WallBreak, "version 1.0\n1 a b.map 4 4 0 0 3 1 3.41\n", "scenario file", 1),
        (WallBreak, "+--+--+\n|S   G|\n+--+--+", "between cells", 1),
        (WallBreak, "1 2\n _ _\n|_ _|", "between cells", 2),
        (MarbleEscape, "┌─┬─┐\n│R O│\n└─┴─┘", "between cells", 1),
        (WallBreak, "maze.txt", "'maze.txt' is a file name", 1),
        (TwoCoins, "levels/one", "is a file name", 1),
        (WallBreak, rb"C:\My maps\yard.MAP", "is a file name", 1),
        (WallBreak, b"PK\3\4\x14\0\x81\x8d", "not text", 1),
        (WallBreak, "0\u30001\n0\u30000".encode("utf-16-le"), "needs a byte-order mark", 1),
        (WallBreak, b"01\n\0\0\0\n00", "not text", 2),
        (WallBreak, "S.#\n.?G", "are '.' floor, '#' wall, 'S' start, 'G' or 'E' goal$", 2),
        (WallBreak, "S ?\n##G", "are '.' floor, '#' wall", 1),
        (WallBreak, "010\n0?0", "are '0' floor, '1' wall", 2),
        (WallBreak, [["#", "?"]], "are '.' floor, '#' wall", None),
        (MarbleEscape, "R#\nO?", "'#' wall, 'O' hole, 'R' red", 2),
        (MarbleEscape, "GX\nO?", r"'X' or '\*' wall, 'O' hole, 'G' red", 2),
    ],
    ids=lambda value: ascii(value)[:20] if isinstance(value, str | bytes) else "",
)
def test_errors_name_the_real_cause(kind, board, cause, line):
    with pytest.raises(BoardError, match=cause) as caught:
        kind(board)
    assert caught.value.line == line


def test_the_name_of_a_file_that_exists(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("level").write_text("00")
    with pytest.raises(BoardError, match=r"use \.read"):
        WallBreak("level")
