"""The answers of the problems on the gallery, and the formats of those and the everyday ones."""

from random import Random

import pytest
import walker_programs
from commands import cli, is_one_line_error

from gridbfs._judge.judges import Limits
from gridbfs._judge.problems import PROBLEMS


def test_the_samples(backend, read_cases, tmp_path):
    names = {f"boj-{number}": number for number in walker_programs.SOLVERS}
    samples = [case for case in read_cases("problems.jsonl") if case["problem"] in names]
    assert len(samples) == 18
    for case in samples:
        problem, output = names[case["problem"]], case["output"] + "\n"
        assert cli("judge", problem, "--backend", backend, stdin=case["input"]) == (0, output, "")
        (tmp_path / "in").write_text(case["input"])
        assert cli("check", problem, tmp_path / "in", "-", stdin=output) == (0, "ok\n", "")
        assert walker_programs.answer(problem, "none", case["input"]) == case["output"]


def random_input(rng, problem):
    rows, cols, walls = rng.randint(1, 12), rng.randint(1, 12), rng.choice([0.2, 0.45, 0.6])
    floor, wall = "01" if problem == "16933" else ".#"
    cells = [wall if rng.random() < walls else floor for _ in range(rows * cols)]
    if problem == "16933":
        head, cells[0], cells[-1] = f"{rows} {cols} {rng.randint(1, 10)}", floor, floor
    else:
        head = f"{rows} {cols}"
        for letter in "F" * rng.randint(0, 2) + "J":
            cells[rng.randrange(rows * cols)] = letter
    return "\n".join([head, *("".join(cells[y * cols :][:cols]) for y in range(rows)), ""])


@pytest.mark.parametrize("problem", ["16933", "4179"])
def test_the_shortcuts_for_large_boards(problem, backend, monkeypatch):
    monkeypatch.setattr("gridbfs._judge.optimum._LARGE", 0)
    rng, judge = Random(1), PROBLEMS[problem]
    for _ in range(400):
        text = random_input(rng, problem)
        expected = walker_programs.answer(problem, "none", text)
        assert judge.output(judge.read(text), Limits(backend)) == expected + "\n", text


@pytest.mark.parametrize(
    ("problem", "text", "output"),
    [
        (1261, "3 1\n010", "1"),
        (1261, "\n3 1 \r\n\r\n0 1 0 \r\n", "1"),
        (1261, "3 1\n010\n".encode("utf-16"), "1"),
        (1261, "3 1\n010\n".encode("utf-8-sig"), "1"),
        (1261, "300 1\n0" + "1" * 298 + "0", "298"),
        (1600, "0\n1 1\n0\n", "0"),
        (1600, "99\n3 2\n011\n110\n", "1"),
        (16933, "1 3 0\n010\n", "-1"),
        (4179, "3 3\n###\n#J#\n###\n", "IMPOSSIBLE"),
    ],
)
def test_inputs_as_people_keep_them(problem, text, output):
    assert cli("judge", problem, stdin=text) == (0, output + "\n", "")


@pytest.mark.parametrize(
    ("problem", "text", "cause"),
    [
        (1194, "", "empty"),
        (1194, "0.1\n", "line 1: expected ROWS COLS"),
        (1194, "1 3\n0g1\n", "line 2, column 2: unknown cell 'g'"),
        (1194, "1 3\n0..\n", "has a '1'; the board has none"),
        (4179, "1 3\nJ.J\n", "exactly 1 'J'; the board has 2"),
        (4179, "2 3\nJ..\n..\n", "line 3: ragged row: it has 2 cells, not 3"),
        (4179, "3 1\nJ..\n", "gives rows before columns"),
        (4179, "0 0\n", "empty"),
        (1261, "1 3\n010\n", "gives columns before rows"),
        (1261, "2 1\n01\n", "floor in its first and last cells"),
        (1600, "2 1\n0 0\n", "line 1: expected K"),
        (1600, "1\n", "ends before the line COLS ROWS"),
        (16933, "1 2\n00\n", "expected ROWS COLS K"),
        (16933, "1 2 -1\n00\n", "3 whole numbers"),
        (2178, "2 2\n10\n01\n", "always has a route"),
        (2178, "2 2\n01\n11\n", "'1' in its first and last cells"),
        (7576, "2 2\n-1 -1\n-1 -1\n", "at least one tomato"),
        (7576, "2 2\n1 0\n0 2\n", "line 3, column 3: unknown cell '2'; use 0 1 -1"),
        (7576, "2 3\n1 0 0\n0 0 0\n", "gives columns before rows"),
        (2667, "2 2\n10\n01\n", "expected SIDE"),
        (1012, "0\n", "at least one case"),
        (1012, "2\n1 1 1\n0 0\n", "ends before a line COLS ROWS K"),
        (1012, "1\n1 1 1\n0 0\n0 0\n", "line 4: the input goes on after its last case"),
        (1012, "1\n3 1 1\n0 2\n", "line 3: column 0, row 2 is off a field"),
        (1012, "1\n3 1 2\n2 0\n2 0\n", "listed twice"),
    ],
)
def test_bad_inputs(problem, text, cause):
    result = cli("judge", problem, stdin=text)
    assert is_one_line_error(result) and cause in result.err


@pytest.mark.parametrize(("output", "status"), [("1", 0), ("IMPOSSIBLE", 1), ("impossible", 2)])
def test_a_word_may_be_an_answer(tmp_path, output, status):
    (tmp_path / "in").write_text("1 1\nJ\n")
    words = ["check", 4179, "--protocol", "testlib", tmp_path / "in", "-"]
    assert cli(*words, stdin=output).status == status
