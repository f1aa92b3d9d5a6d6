"""`Problem`: its arguments, its three kinds of reference, and what it reads from a sample."""

import re
import sys
from functools import partial

import pytest
import walker_programs

from gridbfs import BoardError, GridBFSError, Problem, stress
from gridbfs.gallery import KeysAndDoors, KnightJumps

MAZE = "2 3\nS.#\n#.G\n"


def inputs_of(problem, answer=len, **options):
    """The inputs on which a right program passes."""
    texts = []
    report = stress(problem, lambda text: texts.append(text) or answer(text), **options)
    assert (report.verdict, report.boards) == ("passed", len(texts))
    return texts


def test_the_inputs_keep_the_description():
    problem = Problem(
        header="K\nCOLS ROWS T",
        cells=["0", "-1", "S", "2"],
        gap=" ",
        sides=((2, 5), (3, 7)),
        counts={"S": 1, "2": (2, 3)},
        numbers={"K": (1, 10), "T": (-2, 2)},
        answer=len,
    )
    texts, sizes = inputs_of(problem, boards=150), set()
    assert len(set(texts)) == 150
    for text in texts:
        (k,), (cols, rows, t), *grid = (line.split(" ") for line in text.splitlines())
        cells = [cell for row in grid for cell in row]
        assert 1 <= int(k) <= 10 and -2 <= int(t) <= 2 and {*cells} <= {"0", "-1", "S", "2"}
        assert list(map(len, grid)) == [int(cols)] * int(rows)
        assert cells.count("S") == 1 and cells.count("2") in (2, 3)
        sizes.add((int(rows), int(cols)))
    assert {rows for rows, _ in sizes} == {2, 3, 4, 5}
    assert {cols for _, cols in sizes} == {3, 4, 5, 6, 7}


def test_a_seed_repeats():
    problem = Problem(cells={"한", "b", "c"}, sides=(1, 6), answer=len)
    first, again, other = (inputs_of(problem, seed=seed, boards=40) for seed in (1, 1, 2))
    assert first == again != other and any("한" in text for text in first)


def test_the_shapes_and_the_climb_are_used():
    names = set()
    problem = Problem(cells="01", sides=(1, 9), answer=lambda text: text.count("01"))
    stress(problem, lambda text: text.count("01"), progress=lambda _, name: names.add(name))
    assert names >= {"one-letter", "lines", "maze", "spiral", "many-regions", "large-answer"}
    assert "specks" in names and "slope" not in names


def test_a_problem_with_few_boards_claims_only_those():
    assert len(inputs_of(Problem(header="", cells="01", sides=1, answer=len))) == 2


def test_outputs_are_compared_word_by_word():
    problem = Problem(cells="0", sides=1, answer=lambda text: "1 2\n3")
    assert stress(problem, lambda text: " 1\r\n2  3\n\n").verdict == "passed"
    for output, cause in [
        ("1 5 3", "expected 2 as word 2, got 5"),
        ("1 2", "the output ends after 2 words; expected 3 next"),
        ("1 2 3 x", "there is more after the answer: 'x'"),
    ]:
        assert stress(problem, lambda text, output=output: output).cause == cause


def too_deep(text):
    raise RecursionError


@pytest.mark.parametrize("refusal", [lambda text: None, too_deep, lambda text: "1 " * (1 << 19)])
def test_an_input_with_no_usable_answer_is_neither_shown_nor_counted(refusal):
    def reference(text):
        return refusal(text) if text.count("*") % 2 else text.count("*")

    problem = Problem(cells=".*", sides=(1, 5), answer=reference)
    texts = inputs_of(problem, reference, boards=20)
    assert len(texts) == 20 and not any(text.count("*") % 2 for text in texts)
    assert stress(problem, lambda text: 0).input.count("*") == 2


@pytest.mark.slow
def test_a_command_that_fails_makes_the_input_illegal():
    code = "import sys; stars = sys.stdin.read().count('*'); print(stars); sys.exit(stars == 1)"
    problem = Problem(cells=".*", sides=((1, 1), (1, 2)), answer=[sys.executable, "-S", "-c", code])
    assert stress(problem, lambda text: 0, time_limit=60).input == "1 2\n**\n"


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (lambda text: None, "fails on the sample: it returned None"),
        (lambda text: 1 if text == MAZE else None, "fails on nearly every board"),
        (lambda text: 1 // 0, "raised ZeroDivisionError.* on the input '2 3"),
    ],
)
@pytest.mark.parametrize("boards", [5, 300])
def test_a_broken_reference_is_no_pass(answer, cause, boards):
    with pytest.raises(ValueError, match=cause):
        stress(Problem.like(MAZE, answer), lambda text: 1, boards=boards)


@pytest.mark.slow
@pytest.mark.usefixtures("swallowed_alarms")
def test_the_reference_has_the_time_limit():
    def endless(text):
        while True:
            pass

    with pytest.raises(ValueError, match="fails on the sample: it did not finish"):
        stress(Problem.like(MAZE, endless), len, time_limit=0.05)


@pytest.mark.slow
def test_a_class_of_rules_is_aimed_at_by_its_state():
    counts = {"0": 1, "1": (1, None)}
    problem = Problem(cells=".#01aA", counts=counts, sides=(1, 8), answer=KeysAndDoors)
    names, program = [], partial(walker_programs.answer, "1194")
    report = stress(
        problem, partial(program, "none"), boards=60, progress=lambda _, name: names.append(name)
    )
    assert report.verdict == "passed" and {"state-part-2-matters", "small"} <= {*names}
    assert len("".join(stress(problem, partial(program, "flat-visited")).input.split()[2:])) <= 6


def test_a_number_in_the_header_is_an_option_of_the_rules():
    arguments = {"header": "K\nCOLS ROWS", "cells": "01", "gap": " ", "corners": "0"}
    problem = Problem(**arguments, numbers={"K": (0, 3)}, sides=(1, 5), answer=KnightJumps)
    texts = inputs_of(problem, partial(walker_programs.answer, "1600", "none"), boards=12)
    assert len({text[0] for text in texts}) > 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"header": "N M"}, "the sides are called ROWS, COLS or SIDE"),
        ({"header": "rows cols"}, "in capitals"),
        ({"header": "SIDE ROWS"}, "not both"),
        ({"header": "ROWS ROWS"}, "twice"),
        ({"header": 2}, "must be text"),
        ({"cells": []}, "cells is empty"),
        ({"cells": ["0", "-1"]}, "need a gap"),
        ({"cells": range(500), "gap": " "}, "at most 127"),
        ({"cells": "0 1"}, r"give cells=\['0', '1'\]"),
        ({"cells": ". "}, "must be visible"),
        ({"gap": "\n"}, "fit on a line"),
        ({"sides": (0, 5)}, "sides"),
        ({"sides": (5, 2)}, "upper end of sides"),
        ({"counts": {"S": 1}}, "but the cells are 0 1"),
        ({"counts": {"1": 5}, "sides": 2}, "no board was found"),
        ({"numbers": {"K": (1, 2)}}, "no such other number"),
        ({"rim": "0", "corners": "1"}, "part of the rim"),
        ({"answer": "./accepted"}, "answer must be a function"),
        ({"answer": KeysAndDoors, "header": "ROWS COLS K", "numbers": {"K": 1}}, "no option"),
    ],
)
def test_bad_arguments(arguments, cause):
    with pytest.raises(GridBFSError, match=cause):
        stress(Problem(**{"cells": "01", "answer": len} | arguments), len)


@pytest.mark.parametrize(
    ("sample", "sentence"),
    [
        (MAZE, "The header is ROWS COLS."),
        (MAZE, "A board has exactly one S and one G."),
        (MAZE, "Each side is from 1 to 12."),
        ("3 2\n0 -1 0\n0 0 1\n", "The header is COLS ROWS."),
        ("3 2\n0 -1 0\n0 0 1\n", "The cells are -1 0 1."),
        ("2 3\n0,1,0\n0,0,1\n", "A comma stands between the cells."),
        ("2\n10\n01\n", "The header is SIDE."),
        ("2 3 7\n101\n011\n", "K is from 1 to 14."),
        ("7\n3 2\n101\n011\n", "The header is K, then COLS ROWS."),
        ("4 3\n1 1 0\n0 1 1\n0 0 0\n1 0 1\n", "The header is ROWS COLS."),
        ("1 7\nf0.F..1\n", "The header is ROWS COLS."),
        ("2\n101\n011\n", "A board has from 1 to 12 rows and 3 columns."),
        ("1 0 3\n4 2 5\n7 8 6\n", "There is no header."),
        ("3 4\n####\n#..#\n####\n", "A board has a rim of #."),
        ("3 4\n####\n#..#\n####\n", "Each side is from 3 to 16."),
        ("2 3\n6 8 2\n3 2 4\n", "The cells are 1 2 3 4 6 8."),
    ],
)
def test_what_a_sample_suggests(sample, sentence):
    problem = Problem.like(sample, len)
    assert sentence in problem.assumptions and sentence in str(problem)
    assert inputs_of(problem, boards=1) == [sample]


def test_a_number_that_appears_once_does_not_stay_single():
    assert any(t.count("2") > 3 for t in inputs_of(Problem.like("1 3\n002\n", len), boards=40))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_sample_as_people_save_it(encoding):
    saved = ("\n" + MAZE.replace("\n", " \r\n") + "\r\n").encode(encoding)
    assert str(Problem.like(saved, len)) == str(Problem.like(MAZE, len))


def test_an_override_replaces_an_assumption():
    sample = "3 3\n###\n#S#\n###\n"
    problem = Problem.like(sample, len, header="COLS ROWS", rim=None, cells="#S.")
    assert problem.assumptions == (
        "Nothing stands between the cells.",
        "A board has exactly one S.",
        "Each side is from 1 to 12.",
    )
    assert any(re.fullmatch(r"3 1\n[.S]{3}\n", text) for text in inputs_of(problem, boards=60))


def test_a_count_replaces_only_its_own_assumption():
    problem = Problem.like(MAZE, len, counts={"G": (2, None)})
    assert "A board has exactly one S." in problem.assumptions
    assert all(text.count("S") == 1 < text.count("G") for text in inputs_of(problem, boards=30)[1:])
    free = Problem.like(MAZE, len, counts=None)
    assert any(text.count("S") != 1 for text in inputs_of(free, boards=30))


@pytest.mark.parametrize(
    ("sample", "overrides", "error", "cause"),
    [
        ("2 2\n10\n01\n", {}, ValueError, "give header as 'ROWS COLS', 'COLS ROWS'"),
        ("2 1\n1\n0\n", {}, ValueError, "leaves the gap open"),
        (MAZE, {"header": "N M"}, ValueError, "N in the header looks like a side"),
        (MAZE, {"header": "COLS ROWS"}, BoardError, "do not have the size"),
        (MAZE, {"cells": ".#"}, BoardError, "line 2, column 1: unknown cell 'S'"),
        (MAZE, {"size": 3}, TypeError, "cannot override 'size'"),
        ("3 4\n1011\n101\n1110\n", {}, BoardError, "line 3: ragged row: it has 3 cells, not 4"),
        ("2 3\n1 0 1\n0 1 1\n\n15\n", {}, BoardError, "line 5: .* with nothing after it"),
        ("5 3\n101\n011\n", {}, BoardError, "numbers that give the size"),
        ("\n", {}, BoardError, "empty"),
        ("[[0,1,0],[1,1,1]]", {}, BoardError, "the sample is a list"),
        ('grid = [\n  ["1","0"],\n  ["0","1"]\n]', {}, BoardError, "the sample is a list"),
        ("\x7fELF\0\0\n", {}, BoardError, "not text"),
        (["10", "01"], {}, TypeError, "an input's text"),
    ],
)
def test_a_sample_that_will_not_do(sample, overrides, error, cause):
    with pytest.raises(error, match=cause):
        Problem.like(sample, len, **overrides)
