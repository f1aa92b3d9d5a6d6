"""The problems whose boards are aimed by shape: five built-in ones, and some known by a sample."""

from functools import cache, partial

import pytest
from commands import cli
from everyday_mistakes import WRONG_PROGRAMS
from everyday_programs import MISTAKES, SAMPLES, SOLVERS, answer, cases_in, cells_in, is_legal

from gridbfs import Problem, stress
from gridbfs._judge.families import families_for, suite
from gridbfs._judge.problems import PROBLEMS

pytestmark = pytest.mark.slow

BUILT_IN = [number for number in SOLVERS if number not in SAMPLES]
CASES = [
    *(
        pytest.param(number, partial(answer, number, flaw), cells, id=f"{number}-{flaw}")
        for number, flaws in MISTAKES.items()
        for flaw, cells in flaws.items()
    ),
    *(pytest.param(*case, id=f"{case[0]}-{case[1].__name__}") for case in WRONG_PROGRAMS),
]


@cache
def right(number, text):
    return answer(number, "none", text)


def problem_for(number):
    return Problem.like(SAMPLES[number], partial(right, number)) if number in SAMPLES else number


def test_the_samples(backend, read_cases, tmp_path):
    samples = read_cases("everyday.jsonl")
    assert {case["problem"] for case in samples} == {f"boj-{number}" for number in BUILT_IN}
    for case in samples:
        number, output = case["problem"].removeprefix("boj-"), case["output"] + "\n"
        assert cli("judge", number, "--backend", backend, stdin=case["input"]) == (0, output, "")
        (tmp_path / "in").write_text(case["input"])
        assert cli("check", number, tmp_path / "in", "-", stdin=output) == (0, "ok\n", "")
        assert right(number, case["input"]) == case["output"]


@pytest.mark.parametrize(("number", "program", "fewest"), CASES)
def test_mistakes_are_caught_and_shrunk(number, program, fewest):
    def watched(text):
        inputs.append(text)
        return program(text)

    inputs = []
    report = stress(problem_for(number), watched, boards=150, time_limit=600)
    assert report.verdict in ("wrong answer", "runtime error")
    assert report.expected.split() == right(number, report.input).split() != report.got.split()
    assert cells_in(number, report.input) <= 2 * fewest
    assert all(is_legal(number, text) for text in inputs)


@pytest.mark.parametrize("number", BUILT_IN)
def test_right_programs_pass_on_legal_inputs(number):
    def watched(text):
        assert is_legal(number, text)
        return right(number, text)

    report = stress(number, watched, seed=1, boards=150, max_side=60, time_limit=600)
    assert (report.verdict, report.boards) == ("passed", 150)


@pytest.mark.parametrize("number", BUILT_IN)
def test_the_fallback_has_the_same_answers(number):
    problem = PROBLEMS[number]
    for _, board in suite(families_for(problem, 2, 8), 40):
        text = problem.input(board)
        assert cli("judge", number, "--backend", "python", stdin=text).out.split() == (
            right(number, text).split()
        )


@pytest.mark.parametrize(
    ("number", "side"), [("2178", 100), ("7576", 1000), ("2667", 25), ("10026", 100), ("1012", 50)]
)
def test_the_set_ends_at_full_size(number, side):
    problem = PROBLEMS[number]
    inputs = [board for _, board in suite(families_for(problem, 0, None), 30)]
    assert (side, side) in [case[:2] for each in inputs[-3:] for case in problem.boards_in(each)]


def test_the_number_of_cases_is_shrunk():
    def fails_on_the_third_case(text):
        return "\n".join(right("1012", text).split()[:2])

    report = stress(1012, fails_on_the_third_case)
    assert list(cases_in(report.input)) == [(1, 1, [(0, 0)])] * 3


def test_a_built_in_problem_tells_of_no_reference(tmp_path):
    assert cli("tests", 2178, tmp_path, "--boards", 9).out == f"Wrote 9 tests to {tmp_path}\n"
