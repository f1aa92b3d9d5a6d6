"""Grids as Python, NumPy, pandas, C and LeetCode write them."""

import io
import pprint

import numpy as np
import pandas as pd
import pytest

from gridbfs import BoardError, MarbleEscape, WallBreak

RANDOM = np.random.default_rng(2)
MASKS = [RANDOM.random(shape) < 0.4 for shape in [(3, 3), (4, 5), (12, 3), (3, 45)]]


def saved(array, **options):
    file = io.StringIO()
    np.savetxt(file, array, **options)
    return file.getvalue()


def named(array):
    return pd.DataFrame(array).add_prefix("c")


def braces(array):
    return str(array.tolist()).lower().replace("[", "{").replace("]", "}")


WRITERS = {
    "list": lambda a: str(a.tolist()),
    "tuples": lambda a: str(tuple(map(tuple, a.tolist()))),
    "pprint": lambda a: pprint.pformat(a.tolist(), width=30),
    "row by row": lambda a: "\n".join(map(str, a.tolist())),
    "numpy row by row": lambda a: "\n".join(map(str, a)),
    "numpy scalars": lambda a: str([list(row) for row in a]),
    "python source": lambda a: (
        "import numpy as np\n\n# like [[0]]\ngrid: list[list[int]] = [  # it's [ok]\n"
        + "".join(f"    {row},  # a row\n" for row in a.tolist())
        + "]  # the end\n"
    ),
    "numpy source": lambda a: f"grid = np.array(\n    {a.tolist()},\n    dtype=np.uint8,\n)",
    "print": str,
    "repr": repr,
    "repr with a shape": lambda a: f"{repr(a)[:-1]}, shape={a.shape})",
    "savetxt": saved,
    "savetxt with comments": lambda a: saved(a, header="my map\n3 by 3", footer="end", fmt="%d"),
    "savetxt with commas": lambda a: saved(a, delimiter=",", fmt="%5.1f"),
    "savetxt under a size line": lambda a: saved(a, header="{} {}".format(*a.shape), comments=""),
    "to_csv": lambda a: pd.DataFrame(a).to_csv(),
    "to_csv with tabs": lambda a: pd.DataFrame(a).to_csv(sep="\t"),
    "to_csv, quoted": lambda a: pd.DataFrame(a).to_csv(sep=";", quoting=1),
    "to_csv, decimal commas": lambda a: "sep=;\n" + pd.DataFrame(a).to_csv(sep=";", decimal=","),
    "to_csv, no index": lambda a: pd.DataFrame(a).to_csv(index=False),
    "to_csv, no header": lambda a: pd.DataFrame(a).to_csv(header=False),
    "to_csv, neither": lambda a: pd.DataFrame(a).to_csv(header=False, index=False),
    "to_csv, named": lambda a: named(a).rename(index="r{}".format).to_csv(),
    "to_csv, named, no index": lambda a: named(a).to_csv(index=False),
    "to_csv, named index": lambda a: pd.DataFrame(a).to_csv(index_label="y"),
    "to_csv, both named": lambda a: named(a).to_csv(index_label="y"),
    "to_csv, a slice": lambda a: pd.DataFrame(np.pad(a, 2)).iloc[2:-2, 2:-2].to_csv(),
    "to_string": lambda a: pd.DataFrame(a).to_string(),
    "to_string, stripped": lambda a: pd.DataFrame(a).to_string().strip(),
    "to_string, named": lambda a: named(a).rename_axis("y").to_string(),
    "to_string, no index": lambda a: named(a).to_string(index=False),
    "c": lambda a: f"#include <stdio.h>\nint g[{len(a)}][{len(a[0])}] = /* map */ {braces(a)};",
    "flat c": lambda a: f"static int g[{len(a)}][{len(a[0])}] = {braces(a.ravel())}; // map",
    "c++": lambda a: f"const std::vector<std::vector<int>> grid{braces(a)};",
    "java": lambda a: f"int[][] grid = new int[][]\n{braces(a)};",
    "leetcode": lambda a: f"Example 1:\nInput: grid = {a.tolist()}, k = 1\nOutput: 6\n",
}


@pytest.mark.parametrize("writer", WRITERS)
def test_what_programs_write(writer):
    for mask in MASKS:
        for array in (mask, mask.astype(int), mask * np.uint8(255), mask * -2.5, mask * 1.0):
            text = WRITERS[writer](array)
            assert WallBreak(text) == WallBreak(text.replace("\n", "\r\n").encode()), text
            assert WallBreak(text) == WallBreak(mask), text


@pytest.mark.parametrize("writer", ["list", "tuples", "print", "repr", "savetxt", "to_csv"])
@pytest.mark.parametrize("shape", [(1, 1), (1, 2), (2, 1), (2, 2), (1, 4), (4, 1)])
def test_tiny_grids(writer, shape):
    for array in (np.eye(*shape), np.eye(*shape, 1, dtype=int)):
        assert WallBreak(WRITERS[writer](array)) == WallBreak(array)


def test_rows_of_letters():
    rows = ["R.#", "B.O"]
    cells = [list(row) for row in rows]
    for text in (
        f"board = {rows}",
        f"Input: board = {cells}".replace("'", '"'),
        str(np.array(cells)),
        repr(np.array(rows)),
        str([f"{row}\n".encode() for row in rows]),
        "\n".join(map(str, cells)),
        'char board[2][4] = {"R.#", // top\n "B.O"};',
    ):
        assert MarbleEscape(text) == MarbleEscape(rows), text


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("grid = [[0,1,0]], k = 3", "1 3 3\n010"),
        ("grid =\n[[0,1,0]]\nk =\n0", "1 3 0\n010"),
        ("K = 2  # tries\ngrid = [[0,1,0]]", "1 3 2\n010"),
        ("k =\n[[0,1,0]]", "010"),
        ("k = 2, grid = [[0,1,0]]", "1 3 2\n010"),
        ("int g[1][3] = {{0,0x1,0.f}};\nconst int k = 2;", "1 3 2\n010"),
        ("g = [[0,1,0]]\nstart = (0, 2)\ngoal = [0,0]", "G#S"),
        ("1 3 4\n[[0 1 0]]", "1 3 4\n010"),
        ("[[0 -- 0]]", "010"),
        (f"[[0, {'1' * 5000}, nan, -inf, -0.0]]", "01110"),
        ("0.0 1.0 0.0\nstart 0 2", "01S"),
        ("2 2 4\n0 5\n0 0", "2 2 4\n01\n00"),
        ("My map\n1 3\n0.0 7.0 0.0", "010"),
        ("9 9 9\n9 0 0\n0 0 9", "111\n100\n001"),
        ("0,1\n0,0\n1,0", "01\n00\n10"),
        ("0,1\n0.0,0.0\n1.0,0.0", "00\n10"),
        ("2 2\n0 1\n0 0", "01\n00"),
    ],
    ids=lambda text: text[:20],
)
def test_what_stands_beside_the_grid(text, plain):
    assert WallBreak(text) == WallBreak(plain)


def test_a_keyword_overrides_k():
    assert WallBreak("grid = [[0,1,0]], k = 3", breaks=0).breaks == 0


def test_k_in_a_title_is_not_dropped_in_silence():
    with pytest.warns(UserWarning, match="'k = 3' above a bare list"):
        assert WallBreak("k = 3\n[[0,1,0]]").breaks == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (str(np.zeros((50, 50))), r"printed with '\.\.\.'"),
        (repr(np.zeros((500, 3), bool)), r"printed with '\.\.\.'"),
        (str(pd.DataFrame(np.zeros((100, 3)))), r"printed with '\.\.\.'"),
        (pd.DataFrame(np.eye(9, dtype=int)).to_string(max_cols=4), r"printed with '\.\.\.'"),
        (pd.DataFrame([[0, None, 1], [0, 1, 0]]).to_csv(), "line 2: .* is empty"),
        (pd.DataFrame([[0, 1, None], [0, 1, None]]).to_csv(), "cell 4 is empty"),
        ("a,b\n#N/A,1.0\n0.0,0.0", "line 2: .* '#N/A', not a number"),
        ("a,b\nn/a,1.0\n0.0,0.0", "line 2: .* 'n/a', not a number"),
        ("0,1,2\n0,2,0\n1,0,0", "may be a header or a row"),
        ("0,1\n0,5\n1,0", "may be a header or a row"),
        ("0,0,2\n1,0,0\n2,0,1", "may be an index or cells"),
        ("0,255,0\n1,0,0", "may be an index or cells"),
        ("0 0\n1 0.5", "may be an index or cells"),
        ("2 2\n0 5\n0 0", "may be a size line or a row"),
        ("3 2\n0 1\n0 0", "the size line says 3 rows"),
        ("3 4\n0 1 0\n1 0 0", "the size line says 3 rows"),
        ("0 1\n0 0 1\n1 0 0", "ragged"),
        ("My maze\n0 1 0\n1 0 0", "line 1: .* a title needs a size line"),
        ("0,x,0\n0,1,0\n0,0,0", "line 1"),
        ("0.0 1.0\n# #\n0.0 0.0", "line 2"),
        ("2 3\n101 110", "the size line says 2 rows"),
        ("1 2 3 [[0, 1]]", "line 1"),
        ("010\n020", "unknown character '2'"),
        ("[0, 1, 0]", "flat list"),
        ("[0, 1]\n[0, 0]\n\n[0, 1]\n[0, 0]", "line 4: there is more after"),
        ("a = [[0]]\nb = [[1]]", "'b' is set after the list"),
        ("['#.']\n#.", "more after"),
        ("grid = [[0]], health = 2", "'health' is set after the list"),
        ("grid = [[0]], k = 1.5", "k must be a whole number"),
        ("grid = [[0]], k = -1", "breaks must be 0 or more"),
        ("grid = [[0]], k = 1, k = 2", "given twice"),
        ("1 1 2\n[[0]], k = 1", "in the size line"),
        ("grid = [[0]], start = 3", r"must be \[ROW, COL\]"),
        ("int g[3][3] = {{1}, {0}};", "does not fill the declared 3 rows of 3"),
        ("grid = [[0] * 3] * 3", r"not '\*'"),
        ("grid = [[0, 1]] * 3", "more after"),
        ("grid = np.array([[0, 1]]).T", "more after"),
        ("grid = 1 - np.array([[0, 1]])", "line 1"),
        ("grid = np.flipud(np.array([[0], [1]]))", r"flipud\(\) cannot apply"),
        ("grid = [[exit(), 0]]", "not 'exit'"),
        ("grid = [[0, 1], [0", "not closed"),
        (str(np.zeros((2, 2, 2))), "nested too deeply"),
        ("x = " + "{" * 10**5, "nested too deeply"),
    ],
    ids=lambda text: text[:20],
)
def test_what_is_refused(text, cause):
    with pytest.raises(BoardError, match=cause):
        WallBreak(text)


def test_k_on_a_puzzle_that_has_none():
    with pytest.raises(BoardError, match="'k' is set after the list"):
        MarbleEscape("board = ['RO'], k = 1")


@pytest.mark.parametrize("text", ["[[0 0 0] [0 0 0]]", "g = [['0','0','0'],\n['0','0','0']]"])
def test_a_list_stops_at_the_limit_on_cells(text, monkeypatch):
    monkeypatch.setattr("gridbfs._board.forms.lists.MAX_CELLS", 5)
    with pytest.raises(BoardError, match="too large"):
        WallBreak(text)
