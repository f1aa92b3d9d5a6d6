"""Terrain under the tools that every puzzle has, and on the command line."""

import copy
import json
import pickle
import pickletools
from concurrent.futures import ProcessPoolExecutor
from math import inf, sqrt
from multiprocessing import get_context
from xml.etree import ElementTree

import numpy as np
import pytest
from commands import ROOT, cli, is_one_line_error
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from gridbfs import GridBFSError, Terrain, compare, save, solve_many

MARSH = "1 1 9 1\n1 # 1 1\n"
YARD = ROOT / "examples" / "yard.map"

palettes = [[1], [2.5], [1, 10**9], [0.1, 1 / 3, 77], [1e-300, 3e-300], [1e22, 2e22]]
grids = st.tuples(st.sampled_from(palettes), st.integers(1, 4)).flatmap(
    lambda drawn: st.lists(
        st.lists(st.sampled_from([*drawn[0], inf]), min_size=drawn[1], max_size=drawn[1]),
        min_size=1,
        max_size=4,
    )
)
rules = st.sampled_from(
    [{}, {"diagonal": True}, {"diagonal": True, "diagonal_cost": 1.1, "cut_corners": True}]
)


@given(grids, rules)
def test_text_and_pickles_keep_everything(costs, rule):
    ends = np.argwhere(np.isfinite(costs))
    options = {"start": ends[-1], "goal": ends[0]} if len(ends) else {}
    world = Terrain(costs, **rule, **options)
    for twin in (Terrain(str(world)), pickle.loads(pickle.dumps(world)), copy.deepcopy(world)):
        assert (twin, hash(twin), str(twin)) == (world, hash(world), str(world))
        assert not options or twin.solve() == world.solve()


def test_options_count_in_equality():
    options = [{}, {"goal": (0, 1)}, {"start": (0, 1)}, {"diagonal": True}]
    options += [{"diagonal": True, "cut_corners": True}, {"diagonal": True, "diagonal_cost": 1}]
    assert len({Terrain(MARSH, **each) for each in options}) == len(options)


def test_a_pickle_names_public_paths_and_holds_nothing_built():
    world = Terrain(blocked=np.eye(200)[::-1] * (np.arange(200) % 9), diagonal=True)
    before = pickle.dumps(world)
    route, field = world.solve(), world.field([(3, 4)], 50)
    assert pickle.dumps(world) == before
    data = pickle.dumps([route, field])
    words = [word for _, word, _ in pickletools.genops(data) if isinstance(word, str)]
    assert not [word for word in words if word.startswith("_") or "._" in word]
    loaded = pickle.loads(data)
    assert (loaded[0], loaded[1].costs) == (route, field.costs)


def test_batches(backend):
    world = Terrain(MARSH, diagonal=True)
    puzzles = [world.replace(goal=goal) for goal in ((0, 0), (0, 1), (1, 3))] * 20
    found = solve_many(puzzles, backend=backend, workers=2, max_cost=1.5)
    assert [each and each.cost for each in found] == [0, 1, None] * 20
    assert compare(world).agree and compare(world, max_cost=2.5).native is None


@pytest.mark.slow
def test_other_processes():
    world = Terrain(MARSH, diagonal=True)
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert list(solve_many([world], executor=pool)) == [world.solve()]


@pytest.mark.parametrize(
    ("moves", "outcome", "reason"),
    [
        ("R R DR", "solved", None),
        (["r", "r", "dr"], "solved", None),
        ("D", "open", None),
        ("U", "lost", "the move leaves the board"),
        ("DR", "lost", "the cell at (1, 1) is blocked"),
        ("R DR", "lost", "the move cuts the corner of (1, 1)"),
    ],
)
def test_play(moves, outcome, reason):
    replay = Terrain(MARSH, diagonal=True).play(moves)
    assert (replay.outcome, replay.reason) == (outcome, reason)


def test_a_solution():
    found = Terrain(MARSH, diagonal=True).solve()
    assert (found.moves, found.length, found.cost) == ("R R DR", 3, 10 + sqrt(2))
    assert np.asarray(found.path_array).tolist() == [[0, 0], [0, 1], [0, 2], [1, 3]]
    assert found.states == found.path
    assert Terrain(MARSH).solve().moves == "RRDR"


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda world: world.solve(max_moves=3), "takes max_cost"),
        (lambda world: world.analyze(), "no analysis"),
        (lambda world: world.solve(max_cost=-1), "max_cost"),
        (lambda world: world.field([(0, 0)], float("nan")), "max_cost"),
        (lambda world: world.field((0, 0)), "goals"),
        (lambda world: world.field([(1, 1)]), "blocked"),
        (lambda world: world.field([(0, 0)]).step((2, 0)), r"\(2, 0\)"),
        (lambda world: world.route((0, 0), (0.5, 1)), "goal"),
        (lambda world: world.closest((0, 0), (0, 10**30)), "target"),
    ],
)
def test_bad_calls(call, words):
    with pytest.raises(GridBFSError, match=words):
        call(Terrain(MARSH))


def test_a_field_cannot_be_changed(backend):
    costs = np.asarray(Terrain(MARSH).field([(0, 0)], 2, backend=backend).costs)
    assert costs.tolist() == [[0, 1, 2, inf], [1, inf, inf, inf]]
    assert (costs.dtype, costs.flags.writeable) == (np.float64, False)


def test_solve_on_the_command_line():
    assert cli("solve", "terrain", stdin=MARSH).out == "4 moves, cost 12: RRDR\n"
    words = "solve", "terrain", "--diagonal", "--cut-corners", "--diagonal-cost", "1.5", "--json"
    assert json.loads(cli(*words, stdin=MARSH).out) == {"length": 3, "moves": "R DR R", "cost": 3.5}
    assert cli("solve", "terrain", "--max-cost", "11.5", stdin=MARSH).status == 1
    assert cli("compare", "terrain", "--diagonal", stdin=MARSH).status == 0
    stored = str(Terrain(MARSH, goal=(1, 0))) + str(Terrain("..", diagonal=True))
    assert cli("solve", "terrain", stdin=stored).out.splitlines() == [
        "board 1: 1 move, cost 1: D",
        "board 2: 1 move, cost 1: R",
    ]


@pytest.mark.parametrize(
    "words",
    [
        ["solve", "terrain", "--max-moves", "3"],
        ["solve", "terrain", "--breaks", "1"],
        ["solve", "terrain", "--cut-corners"],
        ["solve", "walls", "--diagonal"],
        ["solve", "terrain", "--scenario", "-"],
        ["analyze", "terrain"],
    ],
)
def test_misuse_on_the_command_line(words):
    assert is_one_line_error(cli(*words, stdin=MARSH))


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("0 yard.map 5 8 1 1 6 1 7", "line 2: this is for a map 5 wide"),
        ("0 yard.map 8 5 1 1 3 1 7", "line 2: the goal (1, 3) is blocked"),
        ("0 yard.map 8 5 1 1 6", "line 2: a scenario's line has nine fields"),
    ],
)
def test_a_bad_scenario(line, words):
    result = cli("solve", "terrain", YARD, "--scenario", "-", stdin=f"version 1\n{line}\n")
    assert is_one_line_error(result) and words in result.err


@pytest.mark.parametrize(
    "name", ["brc202d", "Berlin_0_1024", "maze512-4-0", "16room_000", "random512-20-0"]
)
def test_published_lengths(cases, name):
    path, scenario = cases / "maps" / f"{name}.map", cases / "maps" / f"{name}.map.scen"
    lines = scenario.read_text().splitlines()[1:]
    words = "solve", "terrain", path, "--diagonal", "--json", "--scenario"
    answers = cli(*words, scenario, "--backend", "native").out.splitlines()
    published = [float(line.split()[-1]) for line in lines]  # some have only six digits
    assert [json.loads(each)["cost"] for each in answers] == pytest.approx(published, rel=1e-5)
    assert len(answers) == 100
    few = cli(*words, "-", "--backend", "python", stdin="\n".join(lines[:4]))
    assert few.out.splitlines() == answers[:4]


def colours_of(thing, path):
    save(thing, path)
    with Image.open(path) as picture:
        width, height = picture.size
        counts = picture.convert("RGB").getcolors(width * height)
    return {colour for count, colour in counts if count > 400}


def test_pictures_shade_costs_and_fields(tmp_path):
    path, even, rising = tmp_path / "a.png", Terrain(["1111111"] * 2), Terrain(["1234567"] * 2)
    plain = colours_of(even, path)
    assert len(colours_of(rising, path) - plain) >= 6
    assert len(colours_of(even.field([(0, 0)]), path) - plain) >= 6


@pytest.mark.parametrize("shape", [(1, 1), (5, 9), (130, 400)])
def test_everything_is_drawn(tmp_path, shape):
    world = Terrain(np.random.default_rng(1).integers(1, 9, shape), diagonal=True)
    fields = world.field([(0, 0)]), world.field([(0, 0)], 9), world.field([])
    for thing in (world, world.solve(), world.play("DR UL UL"), *fields):
        assert ElementTree.fromstring(thing._repr_svg_()).tag.endswith("svg")
        save(thing, tmp_path / "a.png", "a <marsh>")
    shown = cli("show", "terrain", "--out", tmp_path / "a.gif", stdin=str(world))
    assert "Solved in" in shown.out and "Solved in" in cli("show", "terrain", stdin=str(world)).out
