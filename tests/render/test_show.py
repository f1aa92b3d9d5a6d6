import os
import sys
from random import Random
from xml.etree import ElementTree

import boards
import numpy as np
import pytest
from commands import GRIDBFS, ROOT, cli, is_one_line_error, on_a_terminal
from PIL import Image

from gridbfs import MarbleEscape, TwoCoins, WallBreak, save

SVG = "{http://www.w3.org/2000/svg}"
EXAMPLES = [(name, ROOT / "examples" / f"{name}.txt") for name in ("coins", "walls", "marbles")]


def test_frames_stand_side_by_side():
    assert cli("show", "marbles", "--moves", "r, d", stdin="R.\nBO").out.splitlines() == [
        "start   1 R",
        "R .     . R",
        "B O     . O",
        "",
        "Moves: R",
        "Lost at move 1 (R): a blue marble drops into a hole; 1 move left unplayed",
    ]


def test_a_route_is_one_picture():
    lines = cli("show", "walls", stdin="0100\n1110\n1110").out.splitlines()
    assert lines[:3] == ["S X > v", "# # # v", "# # # G"]
    assert lines[-1] == "Solved in 5 moves, breaking 1 wall"


@pytest.mark.parametrize(
    ("words", "board", "ending"),
    [
        (["walls", "--moves", "RR"], "0110", "move 2 (R): no break is left for the wall at (0, 2)"),
        (["walls", "--moves", "U"], "00", "move 1 (U): the move leaves the board"),
        (["walls", "--moves", ""], "00", "Not solved after 0 moves, breaking 0 walls"),
        (["walls"], "0110", "No solution"),
        (["walls"], "0", "Solved in 0 moves, breaking 0 walls"),
        (["coins", "--moves", "RR"], "#oo#", "Not solved after 2 moves"),
        (["coins", "--moves", "D"], "oo", "both coins fall"),
    ],
)
def test_every_ending_is_drawn(tmp_path, words, board, ending):
    for out in ([], *(["--out", tmp_path / f"a.{kind}"] for kind in ("svg", "png", "gif"))):
        assert cli("show", *words, *out, stdin=board).out.endswith(ending + "\n")


@pytest.mark.parametrize(("name", "path"), EXAMPLES)
def test_picture_files(tmp_path, name, path):
    for kind in ("svg", "png", "gif"):
        assert cli("show", name, path, "--out", tmp_path / f"a.{kind}", "--size", 150).status == 0
    for animation in ElementTree.parse(tmp_path / "a.svg").findall(f".//{SVG}animateTransform"):
        times = [float(time) for time in animation.get("keyTimes").split(";")]
        assert (times[0], times[-1], sorted(times)) == (0, 1, times)
        assert len(times) == len(animation.get("values").split(";"))
    assert b"animateTransform" in (tmp_path / "a.svg").read_bytes()
    with Image.open(tmp_path / "a.png") as png, Image.open(tmp_path / "a.gif") as gif:
        assert (png.format, gif.format) == ("PNG", "GIF")
        assert gif.n_frames > 5


def test_a_png_shows_each_thing_where_it_is(tmp_path):
    save(MarbleEscape(["R..#", "B...", "..O."]), tmp_path / "a.png")
    pixels = np.asarray(Image.open(tmp_path / "a.png").convert("RGB")).astype(int)
    red, green, blue = pixels.transpose(2, 0, 1)
    reds, blues = np.argwhere(red > green + blue), np.argwhere(blue > red + green + 40)
    (red_y, red_x), (blue_y, blue_x) = (
        (cells.min(0) + cells.max(0)) // 2 for cells in (reds, blues)
    )
    side = blue_y - red_y  # of a cell, since blue is just below red
    assert side > 10 and abs(blue_x - red_x) <= 1
    assert pixels[red_y, red_x + side].min() > 200  # floor
    assert pixels[red_y, red_x + 3 * side].max() < 130  # a wall


def test_a_large_board_gives_a_small_picture(tmp_path):
    grid, *_ = boards.with_ends(Random(1), boards.noise(Random(1), 1000, 1000, 0.3, "", "01"), True)
    text = boards.text(grid, 10)
    for kind in ("svg", "png"):
        cli("show", "walls", "--out", tmp_path / f"a.{kind}", stdin=text)
        assert 1000 < (tmp_path / f"a.{kind}").stat().st_size < 100_000
    lines = cli("show", "walls", stdin=text).out.splitlines()
    assert len(lines) < 60 and lines[0].startswith("S") and lines[49].endswith("G")


@pytest.mark.parametrize("shape", [(1, 3000), (3000, 1), (121, 130)])
def test_awkward_shapes(shape):
    for puzzle in (
        TwoCoins(boards.noise(Random(1), *shape, 0.1, "oo")),
        WallBreak(["0" * shape[1]] * shape[0]),
    ):
        root = ElementTree.fromstring((puzzle.solve() or puzzle)._repr_svg_())
        assert max(int(root.get("width")), int(root.get("height"))) < 900


def test_user_text_is_escaped(tmp_path):
    title = '</title><script>&"\x1b\udcff'
    cli("show", "coins", "--title", title, "--out", tmp_path / "a.svg", stdin="oo")
    root = ElementTree.parse(tmp_path / "a.svg")
    assert root.find(f"{SVG}title").text.startswith('</title><script>&"\\x1b')
    assert root.find(f".//{SVG}script") is None
    assert "\x1b" not in cli("show", "coins", "\x1b[2J").err


def test_notebooks_and_pieces_that_differ_by_more_than_colour():
    puzzle = MarbleEscape("R.B\n.O.")
    bare = ElementTree.fromstring(puzzle._repr_svg_())
    assert [text.text for text in bare.iter(f"{SVG}text")] == ["R", "B"]
    assert len(bare.findall(f".//{SVG}g/{SVG}polygon")) == 1
    assert "animateTransform" in MarbleEscape("ROB").solve()._repr_svg_()


def test_bad_requests_write_nothing(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "PIL", None)
    monkeypatch.delitem(sys.modules, "gridbfs._render.raster", raising=False)
    monkeypatch.delattr("gridbfs._render.raster", raising=False)
    for words, cause in [
        (["--out", tmp_path / "a.png"], "'images' extra"),
        (["--out", tmp_path / "a.jpg"], ".svg, .png or .gif"),
        (["--out", tmp_path / "a.svg", "--moves", "LX"], "move 2 is 'X'"),
    ]:
        result = cli("show", "coins", *words, stdin="oo")
        assert is_one_line_error(result) and cause in result.err
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_colour_on_a_terminal_only():
    words, env = [*GRIDBFS, "show", *EXAMPLES[2]], {**os.environ, "TERM": "xterm", "NO_COLOR": ""}
    assert "\x1b[" in on_a_terminal(words, env=env)
    assert "\x1b[" not in on_a_terminal(words, env={**env, "NO_COLOR": "1"})
