"""Sheets of frames, fences, unplayed boards and sizes."""

from xml.etree import ElementTree

import numpy as np
import pytest
from commands import ROOT, cli, is_one_line_error
from PIL import Image, ImageColor

from gridbfs import MarbleEscape, Terrain, TwoCoins, WallBreak, save
from gridbfs._render.scene import attempt_scene, solution_scene
from gridbfs._render.shapes import FLOOR, LOST, PAPER, WALL, Box, Label, Line, Polygon
from gridbfs._render.sheet import lay_out_sheet
from gridbfs.gallery import RushHour

SVG = "{http://www.w3.org/2000/svg}"
TILT = MarbleEscape(["R..", "#B.", "O.."])


def panels_of(scene, title=""):
    return [panel for _, panel in lay_out_sheet(scene, title).panels]


def shapes_in(panel, kind):
    return [shape for shape in panel.still if isinstance(shape, kind)]


def words_in(panel):
    return [label.text for label in shapes_in(panel, Label)]


def pixels_of(thing, path, **options):
    save(thing, path, **options)
    with Image.open(path) as image:
        return np.asarray(image.convert("RGB")).astype(int)


def coloured(pixels, colour):
    return np.abs(pixels - ImageColor.getrgb(colour)).max(-1) < 4


def test_the_caption_and_the_moves_come_once_and_frames_are_numbered():
    head, *frames = panels_of(attempt_scene(TILT, "RLR"), "Level 1")
    assert words_in(head) == ["Level 1", "Not solved after 3 moves"]
    assert [words_in(frame) for frame in frames] == [["Start"], ["1"], ["2"], ["3"]]
    assert [len(shapes_in(panel, Polygon)) for panel in (head, *frames)] == [3, 0, 1, 1, 1]


def test_named_moves_and_the_losing_move():
    cars = RushHour.read(ROOT / "examples" / "rush-hour.txt")
    head, *frames = panels_of(attempt_scene(cars, "F-2 I-1"))
    assert words_in(head)[1:] == ["F-2", "I-1"] and words_in(frames[2]) == ["2", "I-1"]
    _, *frames = panels_of(attempt_scene(TwoCoins("oo."), "RD"))
    assert [shapes_in(frame, Label)[0].colour == LOST for frame in frames] == [False, False, True]


def test_a_frame_shows_only_the_way_so_far():
    _, *frames = panels_of(attempt_scene(MarbleEscape(["R..", ".#.", "...", "###", "B#O"]), "RDL"))
    stops = [frame.sprites[0].stops[0][:2] for frame in frames]
    trails = [{at for line in shapes_in(frame, Line) for at in line.points} for frame in frames]
    assert len(set(stops)) == 4
    assert trails == [set(), set(stops[:2]), set(stops[:3]), set(stops)]


def test_a_block_leaves_a_pale_copy_for_one_frame():
    cars = RushHour.read(ROOT / "examples" / "rush-hour.txt")
    _, *frames = panels_of(attempt_scene(cars, "F-2 I-1"))
    copies = [[box for box in shapes_in(frame, Box) if box.radius] for frame in frames]
    assert [[box.width > box.height for box in each] for each in copies] == [[], [True], [False]]


def test_a_png_has_each_frame_in_its_place(tmp_path):
    puzzle = MarbleEscape(["R...", "###.", "B#O."])
    pixels, red = pixels_of(puzzle.solve(), tmp_path / "a.png"), "#e11d48"
    _, *frames = lay_out_sheet(solution_scene(puzzle, puzzle.solve())).panels
    top_rows = [
        pixels[top + round(frames[0][1].sprites[0].stops[0][1]), left : left + frame.width]
        for (left, top, _), frame in frames
    ]
    floor = [coloured(row, FLOOR).sum() for row in top_rows]
    assert floor[0] > 130 and max(floor[1:]) < 50  # the first tilt leaves its trail along this row
    assert coloured(top_rows[1], red).sum() > 130 and coloured(top_rows[2], red).sum() < 10


def test_frames_shrink_before_any_is_left_out():
    hardest = MarbleEscape.read(ROOT / "examples" / "hardest-marbles.txt")
    assert len(panels_of(solution_scene(hardest, hardest.solve()))) == 1 + 110
    head, *frames = panels_of(attempt_scene(hardest, "LR" * 200))
    assert words_in(head)[-1] == f"{len(frames)} of 401 positions are shown"
    assert (words_in(frames[0]), words_in(frames[-1])) == (["Start"], ["400"])


@pytest.mark.parametrize("kind", ["png", "gif"])
def test_only_an_edge_that_stops_pieces_is_fenced(tmp_path, kind):
    path = tmp_path / f"a.{kind}"
    for puzzle, is_fenced in [(TILT, True), (TwoCoins(["o..", "..o"]), False)]:
        walled = coloured(pixels_of(puzzle, path), WALL)
        rim = np.concatenate([walled[0], walled[-1], walled[:, 0], walled[:, -1]])
        assert set(rim) == {is_fenced}


def test_a_walled_rim_needs_no_fence():
    def walls(*rows):
        paths = ElementTree.fromstring(MarbleEscape(rows).solve()._repr_svg_()).iter(f"{SVG}path")
        (outline,) = (path.get("d") for path in paths if path.get("fill") == WALL)
        return outline.count("M")

    assert walls("#####", "#ROB#", "#####") == 4
    assert walls("#####", "#ROB#", "####.") == 4 + 4


@pytest.mark.parametrize("size", [32, 333])
def test_an_unplayed_board_fills_its_picture(tmp_path, size):
    puzzle = TwoCoins(["o...", "..#o"])
    pixels = pixels_of(puzzle, tmp_path / "a.png", size=np.int64(size))
    assert pixels.shape[:2] == (round(size / 2), size) and not coloured(pixels, PAPER).any()
    assert coloured(pixels, WALL)[size * 3 // 8, size * 5 // 8]
    save(puzzle, tmp_path / "a.svg", size=size)
    root = ElementTree.parse(tmp_path / "a.svg").getroot()
    assert (root.get("width"), root.get("height")) == (str(size), str(round(size / 2)))
    assert [text.text for text in root.iter(f"{SVG}text")] == ["1", "2"]
    assert root.find(f".//{SVG}polyline") is None


def test_unplayed_does_not_solve(tmp_path, monkeypatch):
    monkeypatch.setattr(WallBreak, "solve", None)
    words = ["show", "walls", "--unplayed", "--goal", "0,2"]
    assert cli(*words, stdin="010\n000") == (0, "start\nS # G\n. . .\n", "")
    words += ["--out", tmp_path / "a.svg", "--size", 500, "--title", "Level 1"]
    assert cli(*words, stdin="010\n000") == (0, "", "")
    root = ElementTree.parse(tmp_path / "a.svg").getroot()
    assert [text.text for text in root.iter(f"{SVG}text")] == ["S", "G", "Level 1"]
    assert max(int(root.get("width")), int(root.get("height"))) == 500


@pytest.mark.parametrize("kind", ["png", "gif"])
def test_anything_takes_a_size(tmp_path, kind):
    world = Terrain(["123"] * 130)
    for thing in (TILT.play("R"), WallBreak(["01", "00"]).solve(), world, world.field([(0, 0)])):
        for size in (32, 101):
            assert max(pixels_of(thing, tmp_path / f"a.{kind}", size=size).shape) == size


def test_bad_sizes_write_nothing(tmp_path):
    path = tmp_path / "a.png"
    for words, cause in [
        (["--out", path, "--size", "0"], "from 32 to 4096 pixels, not 0"),
        (["--out", path, "--size", "100000"], "from 32 to 4096"),
        (["--out", path, "--size", "5x5"], "--size"),
        (["--size", "500"], "--out"),
        (["--out", path, "--unplayed", "--moves", "R"], "not allowed with"),
    ]:
        result = cli("show", "coins", *words, stdin="oo")
        assert is_one_line_error(result) and cause in result.err
    for size in (True, 1.5, "500", (500, 500)):
        with pytest.raises(TypeError, match="whole number"):
            save(TILT, path, size=size)
    with pytest.raises(ValueError, match="not -1"):
        save(TILT, path, size=-1)
    assert not list(tmp_path.iterdir())
