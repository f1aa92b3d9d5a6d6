"""The tools that come with a class of rules: pictures, batches and the command line."""

import json
import re
import shutil
from xml.etree import ElementTree

import pytest
from commands import ROOT, cli, is_one_line_error, python
from PIL import Image

import gridbfs
from gridbfs.gallery import KeysAndDoors, RollingBall
from gridbfs.rules import Cell, Int, Look, Rules

ICE, ICE_BOARD = f"{ROOT / 'examples' / 'ice.py'}:Ice", ROOT / "examples" / "ice.txt"
SVG = "{http://www.w3.org/2000/svg}"


class Lamp(Rules):
    """The door D is open once the hero has stood on the lever L."""

    def fields(self):
        return {"hero": Cell(self.grid.find("h")), "pulled": Int(0, below=2)}

    def step(self, state, move):
        cell = state[0][0] + move[0], state[0][1] + move[1]
        if self.grid[cell] == "#" or (self.grid[cell] == "D" and not state[1]):
            return None
        return cell, state[1] or self.grid[cell] == "L"

    def won(self, state):
        return self.grid[state[0]] == "G"


def words_in(svg):
    return [text.text for text in ElementTree.fromstring(svg).iter(f"{SVG}text")]


def test_a_picture_needs_no_code():
    puzzle = Lamp("LhDG")
    for thing in (puzzle, puzzle.solve(), puzzle.play("R")):
        assert {"L", "h", "D", "G", "pulled 0"} <= set(words_in(thing._repr_svg_()))


def test_a_tile_that_changes():
    assert cli("show", "keys", stdin="0aA1").out.splitlines()[:3] == [
        "start        1 R          2 R          3 R",
        "@ a A 1      . @ . 1      . . @ 1      . . . @",
        "keys: none   keys: a      keys: a      keys: a",
    ]


def test_save(tmp_path):
    class Painted(Lamp):
        looks = {"hero": Look("disc", "#123456", "<&>"), "D": Look("tile", "#aa0055")}

    found = Painted("LhDG").solve()
    for kind in ("svg", "png", "gif"):
        gridbfs.save(found, tmp_path / f"a.{kind}", title="Mine & yours")
    words = words_in((tmp_path / "a.svg").read_bytes())
    assert "<&>" in words and any(word.startswith("Mine & yours") for word in words)
    with Image.open(tmp_path / "a.png") as png, Image.open(tmp_path / "a.gif") as gif:
        assert (0x12, 0x34, 0x56) in [colour for _, colour in png.convert("RGB").getcolors(1 << 16)]
        assert gif.n_frames > found.length


@pytest.mark.parametrize(
    ("look", "cause"),
    [("disc", "not a Look"), (Look("blob"), "the shapes are"), (Look("disc", "tan"), "#rrggbb")],
)
def test_bad_looks(tmp_path, look, cause):
    puzzle = type("Odd", (Lamp,), {"looks": {"hero": look}})("hG")
    with pytest.raises(gridbfs.RulesError, match=rf"Odd.looks\['hero'\] .*{cause}"):
        gridbfs.save(puzzle, tmp_path / "a.svg")


def test_compare():
    both = gridbfs.compare(RollingBall(["S..#", "....", ".#G."]))
    assert both.agree and "RD (cost 4)" in str(both)


def test_threads(backend):
    puzzles = [KeysAndDoors(["a" + "." * gap + "0A1"]) for gap in range(40)]
    answers = gridbfs.solve_many(puzzles, 50, backend, workers=3)
    lengths = [2 * gap + 4 for gap in range(40)]
    assert [found and found.length for found in answers] == [
        n if n <= 50 else None for n in lengths
    ]


SCRIPT = """
import multiprocessing, sys
from concurrent.futures import ProcessPoolExecutor
import gridbfs
from gridbfs.rules import Cell, Rules

STRIDE = 2

class Stride(Rules):
    def fields(self):
        return {"hero": Cell((0, 0))}
    def step(self, state, move):
        cell = 0, state[0][1] + STRIDE * move[1]
        return (cell,) if cell in self.grid else None
    def won(self, state):
        return state[0][1] == self.cols - 1

def report(executor):
    puzzles = [Stride("." * cols) for cols in range(1, 6)]
    answers = list(gridbfs.solve_many(puzzles, executor=executor, workers=2))
    assert answers == [puzzle.solve() for puzzle in puzzles]
    print([found and found.moves for found in answers])

if __name__ == "__main__" and sys.argv[1] == "processes":
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        report(pool)
elif __name__ == "__main__":
    from distributed import Client
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with Client(n_workers=1, worker_dashboard_address="127.0.0.1:0", **local) as client:
        report(client.get_executor())
"""


@pytest.mark.slow
@pytest.mark.parametrize("executor", ["processes", "dask"])
def test_a_class_that_workers_cannot_import(executor):
    """`python -c` leaves no file behind, just as a notebook leaves none."""
    assert python(SCRIPT, executor).out == "['', None, 'R', None, 'RR']\n"


def test_a_file_on_the_command_line(backend):
    words = [ICE, ICE_BOARD, "--backend", backend]
    assert cli("solve", *words) == (0, "5 moves: DRDLR\n", "")
    assert cli("solve", *words, "--set", "planks=1").out == "4 moves: RDLR\n"
    assert cli("solve", *words, "--max-moves", 4).status == 1
    assert json.loads(cli("analyze", *words, "--json").out)["length"] == 5
    assert cli("show", *words, "--moves", "RD").out.endswith("you fall through the ice\n")


def test_a_module_on_the_command_line(tmp_path, monkeypatch):
    shutil.copy(ROOT / "examples" / "ice.py", tmp_path / "my_rink.py")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    assert "the answers agree" in cli("compare", "my_rink:Ice", ICE_BOARD).out


def test_stored_boards_and_costs_on_the_command_line():
    boards = str(RollingBall(["S..#", "....", ".#G."])) + str(RollingBall("..", goal=(0, 0)))
    lines = cli("solve", "ball", "--json", stdin=boards).out.splitlines()
    assert [json.loads(line)["cost"] for line in lines] == [4, 0]
    assert cli("solve", "ball", "--max-cost", 3, stdin=boards).status == 1


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([ICE, "--set", "plank=1"], "no option 'plank'; its options are planks"),
        ([ICE, "--set", "planks=many"], "takes a whole number"),
        ([ICE.removesuffix(":Ice")], "name the class too"),
        ([ICE + "d"], "has no puzzle class 'Iced'; it has Ice"),
        (["no_such_module:Ice"], "there is no module"),
        (["no_such_file.py:Ice"], "no_such_file.py"),
        (["ball", "--max-moves", 3], "max.cost"),
    ],
)
def test_mistakes_on_the_command_line(words, cause):
    result = cli("solve", *words, stdin="SG")
    assert is_one_line_error(result) and re.search(cause, result.err)


def test_the_command_line_shows_the_users_own_traceback(tmp_path):
    source = (ROOT / "examples" / "ice.py").read_text().replace("= move", "= mvoe")
    (tmp_path / "typo.py").write_text(source)
    status, _, err = cli("solve", f"{tmp_path / 'typo.py'}:Ice", ICE_BOARD)
    assert status == 2 and "NameError" in err and "typo.py" in err and "_backends" not in err
