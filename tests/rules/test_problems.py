"""The judges' own samples."""

import pytest
from problems import ANSWERS


def test_every_problem_is_written(read_cases):
    assert {case["problem"] for case in read_cases("problems.jsonl")} == set(ANSWERS)
    assert len(ANSWERS) == 24


@pytest.mark.parametrize("problem", ANSWERS)
def test_samples(backend, read_cases, problem):
    samples = [case for case in read_cases("problems.jsonl") if case["problem"] == problem]
    answers = [ANSWERS[problem](case["input"], backend) for case in samples]
    assert answers == [case["output"] for case in samples]
