"""The released interface. Later releases may add to these tables, and may take nothing away."""

import base64
import inspect
import json
import pickle
import re
import sys
from operator import attrgetter

import pytest
from commands import cli

import gridbfs
from gridbfs import MarbleEscape, TwoCoins, WallBreak

EVERY_PUZZLE = {
    "read": "path, **options",
    "solve": "self, max_moves=None, backend=None, max_memory=None",
    "play": "self, moves",
}
WITH_PIECES = {
    **EVERY_PUZZLE,
    "analyze": "self, backend=None, max_memory=None",
    "hardest": "self, backend=None, max_memory=None",
}
SIGNATURES = {
    **{f"Puzzle.{name}": listed for name, listed in EVERY_PUZZLE.items()},
    **{f"WallBreak.{name}": listed for name, listed in EVERY_PUZZLE.items()},
    **{f"TwoCoins.{name}": listed for name, listed in WITH_PIECES.items()},
    **{f"MarbleEscape.{name}": listed for name, listed in WITH_PIECES.items()},
    "TwoCoins": "board",
    "MarbleEscape": "board",
    "WallBreak": "board, breaks=None, start=None, goal=None",
    "WallBreak.replace": "self, *, breaks=None, start=None, goal=None",
    "WallBreak.distances": "self, sources=None, backend=None, max_memory=None",
    "Solution": "puzzle, moves",
    "BoardError": "cause, line=None, column=None",
    "GenerationError": "message, best=None",
    "StressReport": "verdict, boards, input=None, expected=None, got=None, cause=None, stderr='',"
    " left_children=False",
    "compare": "puzzle, max_moves=None, max_memory=None",
    "default_backend": "",
    "generate": "kind, rows, cols, moves, seed=None, unique=False, *, breaks=None, reds=None,"
    " blues=None, steps=None, backend=None, max_memory=None, progress=None",
    "generate_many": "kind, rows, cols, moves, count, seed=None, *, workers=None, executor=None,"
    " **options",
    "solve_many": "puzzles, max_moves=None, backend=None, workers=None, executor=None,"
    " max_memory=None",
    "stress": "problem, program, *, seed=0, boards=300, time_limit=8.0, max_side=None,"
    " progress=None",
}
ATTRIBUTES = {
    "Puzzle": "rows cols pieces",
    "WallBreak": "breaks start goal",
    "Solution": "puzzle moves length path path_array broken",
    "Comparison": "agree speedup",
    "GridBFSError": "index",
}
FIELDS = {
    "Analysis": "length solutions states dead_states",
    "Comparison": "native python native_seconds python_seconds",
    "Replay": "outcome moves positions reason",
    "StressReport": "verdict boards input expected got cause stderr left_children",
}
BASES = {
    "BackendError": (gridbfs.GridBFSError, ValueError),
    "BoardError": (gridbfs.GridBFSError, ValueError),
    "GenerationError": (gridbfs.GridBFSError,),
    "SearchLimitError": (gridbfs.GridBFSError,),
    **dict.fromkeys(["TwoCoins", "WallBreak", "MarbleEscape"], (gridbfs.Puzzle,)),
}
FLAGS = {
    "solve": "backend breaks goal json max-memory max-moves start workers",
    "judge": "backend max-memory",
    "compare": "breaks goal max-memory max-moves start",
    "show": "backend breaks goal max-memory moves out start title",
    "analyze": "backend json max-memory no-hardest",
    "generate": "backend blues breaks count max-memory moves reds seed size steps unique workers",
    "stress": "boards json max-side save seed time-limit",
    "check": "protocol",
    "tests": "boards force max-side seed",
}


def test_names():
    names = {name.split(".")[0] for name in (*SIGNATURES, *ATTRIBUTES, *FIELDS, *BASES)}
    assert names | {"__version__"} <= set(gridbfs.__all__)


@pytest.mark.parametrize("name", SIGNATURES)
def test_signatures(name):
    """Each parameter keeps its kind and default, and its place if it has one."""
    released = inspect.signature(eval(f"lambda {SIGNATURES[name]}: None")).parameters
    now = inspect.signature(attrgetter(name)(gridbfs)).parameters
    for place, old in enumerate(released.values()):
        assert (now[old.name].kind, now[old.name].default) == (old.kind, old.default)
        assert old.kind != old.POSITIONAL_OR_KEYWORD or list(now)[place] == old.name
    assert all(now[new].default is not inspect.Parameter.empty for new in now.keys() - released)


def test_attributes_fields_and_bases():
    for name, attributes in ATTRIBUTES.items():
        assert set(attributes.split()) <= set(dir(getattr(gridbfs, name)))
    for name, fields in FIELDS.items():
        assert getattr(gridbfs, name)._fields == tuple(fields.split())
    for name, bases in BASES.items():
        assert all(issubclass(getattr(gridbfs, name), base) for base in bases)


@pytest.mark.parametrize("command", FLAGS)
def test_flags(command):
    offered = re.findall(r"^  --([a-z-]+)", cli(command, "--help").out, re.MULTILINE)
    assert set(FLAGS[command].split()) <= set(offered)


def test_json_keys():
    assert cli("solve", "coins", "--json", stdin="oo").out == '{"length": 1, "moves": "L"}\n'
    analysis = json.loads(cli("analyze", "coins", "--json", stdin="oo").out)
    assert list(analysis)[:6] == [*FIELDS["Analysis"].split(), "hardest", "hardest_length"]


@pytest.mark.slow
def test_json_keys_of_stress():
    result = cli("stress", 2206, "--json", "--", sys.executable, "-S", "-c", "print(0)")
    assert list(json.loads(result.out)) == FIELDS["StressReport"].split()


STORED_TEXT = {
    "2 3\n#o#\n.o#\n": TwoCoins(["#o#", ".o#"]),
    "2 3 2\n010\n010\nstart 1 0\ngoal 0 2\n": WallBreak(["010", "010"], 2, (1, 0), (0, 2)),
    "2 3\nR.O\nB.#\n": MarbleEscape(["R.O", "B.#"]),
}
STORED_SOLUTIONS = (
    "800495b7000000000000005d94288c0767726964626673948c08536f6c7574696f6e94939468018c0854776f"
    "436f696e739493942981944b024b034306236f232e6f23948794628c01449486945294680368018c0957616c"
    "6c427265616b949394298194284b024b034309120000000000000000944b024b014b0086944b004b02869474"
    "94628c035252559486945294680368018c0c4d6172626c654573636170659493942981944b024b034306522e"
    "4f422e23948794628c01529486945294652e"
)
STORED_RESULTS = """
gASV9AIAAAAAAABdlCiMB2dyaWRiZnOUjAZSZXBsYXmUk5QojARsb3N0lIwCUlWUSwBLAIaUSwBLAYaUhpRLAEsBhpRL
AEsChpSGlE5OhpSHlIwPYm90aCBjb2lucyBmYWxslHSUgZRoAYwIQW5hbHlzaXOUk5QoSwFLAUsCSwB0lIGUaAGMCkNv
bXBhcmlzb26Uk5QoaAGMCFNvbHV0aW9ulJOUaAGMCFR3b0NvaW5zlJOUKYGUSwFLA0MDb28ulIeUYowBTJSGlFKUTkc/
8AAAAAAAAEdAAAAAAAAAAHSUgZRoAYwMU3RyZXNzUmVwb3J0lJOUKIwGcGFzc2VklEsDTk5OTowAlIl0lIGUaAGMCkJv
YXJkRXJyb3KUk5SMUGxpbmUgMSwgY29sdW1uIDI6IHVua25vd24gY2hhcmFjdGVyICd4JzsgY2VsbHMgYXJlICcuJyBm
bG9vciwgJyMnIHdhbGwsICdvJyBjb2lulIWUUpR9lCiMBGxpbmWUSwGMBmNvbHVtbpRLAnVijA9ncmlkYmZzLl9lcnJv
cnOUjApVc2FnZUVycm9ylJOUjCNtYXhfbW92ZXMgbXVzdCBiZSAwIG9yIG1vcmUsIG5vdCAtMZSFlFKUaDGMDlVzYWdl
VHlwZUVycm9ylJOUjChtYXhfbW92ZXMgbXVzdCBiZSBhIHdob2xlIG51bWJlciwgbm90ICcnlIWUUpRoMYwSU2V2ZXJh
bEJvYXJkc0Vycm9ylJOUjDRsaW5lIDM6IHRoaXMgYmVsb25ncyB0byBhIHNlY29uZCBib2FyZDsgZXhwZWN0ZWQgb25l
lIWUUpR9lChoL0sDaDBOdWJoMYwLTm9QYXRoRXJyb3KUk5SMN1R3b0NvaW5zIGhhcyBubyBzaW5nbGUgcGF0aDsgcGxh
eSgpIGdpdmVzIHRoZSBwb3NpdGlvbnOUhZRSlGgBjA9HZW5lcmF0aW9uRXJyb3KUk5SMBXNob3J0lIWUUpR9lIwEYmVz
dJRoG3NiZS4=
"""


def test_stored_text():
    for text, puzzle in STORED_TEXT.items():
        assert (str(puzzle), type(puzzle)(text)) == (text, puzzle)


def test_stored_solutions():
    solutions = [puzzle.solve() for puzzle in STORED_TEXT.values()]
    assert pickle.loads(bytes.fromhex(STORED_SOLUTIONS)) == solutions


def test_stored_results_and_errors():
    stored, puzzle = pickle.loads(base64.b64decode(STORED_RESULTS)), TwoCoins("oo.")
    assert stored[:4] == [
        puzzle.play("RU"),
        puzzle.analyze(),
        gridbfs.Comparison(puzzle.solve(), None, 1.0, 2.0),
        gridbfs.StressReport("passed", 3),
    ]
    board_error, *others, generation_error = stored[4:]
    assert str(board_error).startswith("line 1, column 2: unknown character 'x'")
    assert (board_error.line, board_error.column, generation_error.best) == (1, 2, puzzle)
    assert [isinstance(error, gridbfs.GridBFSError) for error in others] == [True] * 4
