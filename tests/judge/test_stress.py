"""The search for failures, on programs called as functions."""

from functools import cache, partial

import programs
import pytest

from gridbfs import GridBFSError, generate, stress
from gridbfs._judge.check import fault_in
from gridbfs._judge.families import families_for, suite
from gridbfs._judge.functions import run_function
from gridbfs._judge.problems import PROBLEMS

pytestmark = pytest.mark.slow

# Twice the cells of the smallest board known to expose each.
SMALL_ENOUGH = {"flat-visited": 16, "visited-first": 40, "visited-second": 40, "eleventh": 70}


remembered_generate = cache(generate)


@pytest.fixture(autouse=True)
def generate_each_board_once(monkeypatch):
    """A seed gives one board, and most of these tests ask for the same ones."""
    monkeypatch.setattr("gridbfs._judge.families.pairs.generate", remembered_generate)


@pytest.fixture(autouse=True, scope="module")
def shrink_without_a_deadline():
    """So that a slow machine ends at the same board. The count of runs still bounds it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("gridbfs._judge.stress._SHRINK_SECONDS", float("inf"))
        yield


def program(problem, flaw, order="URDL"):
    return partial(programs.answer, problem, flaw, order)


def pairs_of(table):
    return [(flaw, problem) for flaw, problems in table.items() for problem in problems]


def is_legal(problem, text):
    """By the problems' statements, without the package."""
    head, *grid = text.split("\n")[:-1]
    rows, cols, *breaks = map(int, head.split(" "))
    cells = "".join(grid)
    if len(grid) != rows or {len(row) for row in grid} != {cols}:
        return False
    if problem in programs.WALLS:
        right_breaks = breaks in [[k] for k in range(1, 11)] if problem == "14442" else not breaks
        ends = cells[0] + cells[-1]
        return (
            right_breaks and max(rows, cols) <= 1000 and set(cells) <= {"0", "1"} and ends == "00"
        )
    pieces = "".join(sorted(cells.replace(".", "").replace("#", "")))
    if problem == "16197":
        return not breaks and max(rows, cols) <= 20 and pieces == "oo"
    rim = grid[0] + grid[-1] + "".join(row[0] + row[-1] for row in grid)
    return not breaks and max(rows, cols) <= 10 and pieces == "BOR" and set(rim) == {"#"}


def fails(problem, flaw, text):
    rules = PROBLEMS[problem]
    try:
        output = program(problem, flaw)(text).encode()
    except IndexError:
        return True
    return fault_in(output, rules, rules.read(text), rules.solve(rules.read(text))) is not None


@pytest.mark.parametrize(("flaw", "problem"), pairs_of(programs.PUBLISHED))
def test_published_mistakes_are_caught_and_shrunk(flaw, problem):
    def watched(text):
        if not is_legal(problem, text):
            illegal.append(text)
        return program(problem, flaw)(text)

    illegal = []
    report = stress(problem, watched, boards=100, max_side=30)
    assert not illegal
    assert report.verdict in ("wrong answer", "runtime error") and fails(
        problem, flaw, report.input
    )
    rows, cols = map(int, report.input.split()[:2])
    assert rows * cols <= SMALL_ENOUGH.get(flaw, 70)


@cache
def written_set(problem):
    return [
        PROBLEMS[problem].input(board)
        for _, board in suite(families_for(PROBLEMS[problem], 0, None), 100)
    ]


@pytest.mark.parametrize(("flaw", "problem"), pairs_of(programs.PUBLISHED))
def test_the_test_set_catches_them_too(flaw, problem):
    assert any(fails(problem, flaw, text) for text in written_set(problem) if len(text) < 5000)


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")  # a swallowed alarm
@pytest.mark.parametrize(("flaw", "problem"), pairs_of(programs.TOO_SLOW))
def test_slow_programs_meet_the_time_limit(flaw, problem):
    report = stress(problem, program(problem, flaw), boards=100, time_limit=0.3)
    assert report.verdict == "time limit" and is_legal(problem, report.input)
    assert any(
        run_function(program(problem, flaw), text, 0.3).late for text in written_set(problem)
    )


@pytest.mark.parametrize("flaw", programs.DEVISED)
def test_further_mistakes_are_caught(flaw, monkeypatch):
    monkeypatch.setattr("gridbfs._judge.stress._SHRINK_RUNS", 0)
    problem = programs.DEVISED[flaw][-1]
    report = stress(problem, program(problem, flaw), max_side=370, time_limit=60)
    assert report.verdict == "wrong answer" and fails(problem, flaw, report.input)


@pytest.mark.parametrize("problem", PROBLEMS)
def test_right_programs_pass(problem):
    for seed, order in enumerate(["URDL", "LUDR"]):
        report = stress(
            problem, program(problem, "none", order), seed=seed, boards=150, max_side=50
        )
        assert (report.verdict, report.boards, report.input) == ("passed", 150, None)


@pytest.mark.parametrize("problem", PROBLEMS)
def test_the_set_is_legal_and_ends_at_full_size(problem):
    texts, side = written_set(problem), PROBLEMS[problem].sides[-1]
    assert len(set(texts)) == 100 and all(is_legal(problem, text) for text in texts)
    assert len(texts[0]) < 30 and any(text.startswith(f"{side} {side}") for text in texts[-3:])


@pytest.mark.parametrize("problem", ["16197", "14442", "15644"])
@pytest.mark.parametrize("side", [1, 2, 3, 4, 5, 7])
def test_any_largest_side(problem, side):
    def watched(text):
        sides.update(map(int, text.split()[:2]))
        return program(problem, "none")(text)

    sides = set()
    if side < {"16197": 2, "14442": 1, "15644": 4}[problem]:
        with pytest.raises(GridBFSError, match="needs a side"):
            stress(problem, watched, max_side=side)
    else:
        assert stress(problem, watched, max_side=side, boards=60).verdict == "passed"
        assert max(sides) == side


def test_a_seed_repeats(monkeypatch):
    monkeypatch.undo()
    first, again = (stress(13460, program("13460", "eleventh"), seed=7) for _ in range(2))
    assert first == again


def test_the_report_is_of_the_board_that_shrinking_returns(monkeypatch):
    def tries_one_and_keeps_the_first(families, board, fails):
        assert fails(board._replace(rows=1, cols=2, cells=b"00"))
        return board

    monkeypatch.setattr("gridbfs._judge.stress.shrink", tries_one_and_keeps_the_first)
    assert stress(2206, lambda text: -1).input == "1 1\n0\n"


def test_an_exception_is_a_runtime_error():
    report = stress(2206, lambda text: 1 // 0)
    assert (report.verdict, report.cause) == ("runtime error", "it raised ZeroDivisionError")
    assert "1 // 0" in report.stderr


@pytest.mark.parametrize(
    ("problem", "subject", "options"),
    [(1, str, {}), (2206, "python a.py", {}), (2206, [], {}), (2206, str, {"time_limit": 0})],
)
def test_bad_arguments(problem, subject, options):
    with pytest.raises(GridBFSError):
        stress(problem, subject, **options)
