"""What stays in the kernel, what goes to Python, and what happens when a trace is wrong."""

import inspect
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import count
from types import MethodType

import numpy as np
import pytest
from commands import python
from eager import eager_tracing

from gridbfs import RulesError
from gridbfs.rules import Cell, Int, Rules

SIDE = 120
ROOM = ["." * SIDE] * SIDE
CELLS = [(row, col) for row in range(SIDE) for col in range(SIDE)]
ROCKS = {(row, col) for row, col in CELLS if (row * row + 3 * col) % 11 == 5}
TABLE = [[int((row, col) in ROCKS) for col in range(SIDE)] for row in range(SIDE)]


class Walk(Rules):
    """From corner to corner, by the cells that `is_free` allows."""

    def fields(self):
        self.table, self.rocks, self.names = TABLE, ROCKS, dict.fromkeys(ROCKS, "rock")
        self.array, self.listed = np.array(TABLE, np.uint8), sorted(ROCKS)[:200]
        self.check = MethodType(guarded, self)
        self.text = ["".join(map(str, row)) for row in TABLE]
        return {"hero": Cell((0, 0)), "turn": Int(0, below=7)}

    def step(self, state, move):
        row, col = state[0][0] + move[0], state[0][1] + move[1]
        if (row, col) in self.grid and self.is_free(row, col):
            return (row, col), (state[1] + 1) % 7
        return None

    def won(self, state):
        return state[0] == (SIDE - 1, SIDE - 1)


def walk(is_free, **members):
    return type("Mine", (Walk,), {"is_free": is_free, **members})(ROOM)


def guarded(self, row, col):
    try:
        return self.names[row, col] != "rock"
    except KeyError:
        return True


QUICK = {
    "nested lists": lambda self, row, col: not self.table[row][col],
    "a global": lambda self, row, col: not TABLE[row][col],
    "strings": lambda self, row, col: self.text[row][col].startswith("0"),
    "a set": lambda self, row, col: (row, col) not in self.rocks,
    "a list": lambda self, row, col: (row, col) not in self.listed,
    "a dict": lambda self, row, col: self.names.get((row, col)) is None,
    "a bound method": lambda self, row, col: self.check(row, col),
    "a handler": guarded,
    "an array": lambda self, row, col: self.array[row, col] == 0,
    "an array's row": lambda self, row, col: self.array[row][col] + 1 < 2,
    "arithmetic": lambda self, row, col: (row**2 + 3 * col) % 11 != 5,
    "a wide mask": lambda self, row, col: not (3**70 >> col) & (row % 9 == 4),
    "min and sorted": lambda self, row, col: min(row, col) % 9 or sorted([row, col])[1] % 5 != 3,
    "ranges": lambda self, row, col: (
        col not in range(5, 9) or any(y % 8 for y in range(row, row + 1))
    ),
}


@pytest.mark.parametrize("name", QUICK)
def test_common_code_stays_in_the_kernel(name):
    puzzle = walk(QUICK[name])
    assert puzzle.explain().share > 0.9
    assert puzzle.solve(backend="native") == puzzle.solve(backend="python") is not None


def test_costs_analysis_and_wide_states_stay_in_the_kernel():
    calls = count()

    def step(self, state, move):
        next(calls)
        after = Walk.step(self, (state[0], state[1] >> 200), move)
        return after and (after[0], after[1] << 200)

    def fields(self):
        return Walk.fields(self) | {"turn": Int(0, below=7 << 200)}

    members = {"step": step, "fields": fields}
    states = walk(QUICK["a global"], **members).analyze("native").states
    assert next(calls) < states / 10
    priced = walk(QUICK["a set"], **members, cost=lambda self, *move: 1 + move[2][0][1] % 3)
    assert sum(calls for *_, calls in priced.explain().lines) < states / 10


def exactly_int(self, row, col):
    return not (type(row) is int and row == 60 and col != 77)


def by_a_handler(self, row, col):
    try:
        return int.__ne__(row, 60) or col == 77
    except TypeError:
        return True


def by_identity(self, row, col, sixty=60):
    return row is not sixty or col == 77


@pytest.mark.parametrize(
    ("is_free", "line", "reason"),
    [(exactly_int, 1, "type()"), (by_a_handler, 3, "TypeError"), (by_identity, 1, "`is`")],
)
def test_code_that_could_tell_is_left_to_python(is_free, line, reason):
    puzzle = walk(is_free)
    assert (60, 77) in puzzle.solve(backend="native").path
    file, number, cause, _ = puzzle.explain().lines[0]
    assert (file, number) == (__file__, inspect.getsourcelines(is_free)[1] + line)
    assert reason in cause


def test_explain_in_words():
    text = str(walk(exactly_int).explain())
    assert "% of " in text and "return not (type(row) is int" in text
    assert "too short" in str(walk(exactly_int).explain(max_moves=2))


def sly(self, row, col):
    """It tells a traced value by a way that nothing looks for."""
    is_real = object.__repr__(row).startswith("<int")
    return not (is_real and row % 4 == 2 and col % 30 != 7)


def test_a_wrong_trace_starts_the_search_again():
    puzzle = walk(sly)
    assert puzzle.solve(backend="native") == puzzle.solve(backend="python")
    assert puzzle.analyze("native") == puzzle.analyze("python")
    assert "began again" in puzzle.explain().remark


def test_spot_checks_find_a_wrong_trace_that_leads_to_no_answer():
    def gate(self, row, col):
        return row < 20 or object.__repr__(row).startswith("<int") == (col >= 0)

    def never(self, state):
        return object.__repr__(state[1]).startswith("<int") and state[0][0] > 50

    assert walk(gate).solve(backend="native").length == 2 * SIDE - 2
    assert walk(QUICK["a set"], won=never).solve(backend="native") is not None


def test_a_step_that_is_not_pure_is_an_error():
    calls = count()
    with pytest.raises(RulesError, match="two different results"):
        walk(lambda self, row, col: next(calls) % 2 or row < 3).solve(backend="native")


def test_a_memo_is_never_given_a_traced_value():
    memo = {}

    def is_free(self, row, col):
        if (row, col) not in memo:
            memo[row, col] = TABLE[row][col] + twice(row) - 2 * row
        return not memo[row, col]

    twice = cache(lambda number: 2 * number)
    puzzle = walk(is_free)
    assert puzzle.solve(backend="native") == puzzle.solve(backend="python")
    assert {type(each) for key, value in memo.items() for each in (*key, value)} == {int}


@pytest.mark.parametrize("depth", [SIDE + 29, SIDE + 30, SIDE + 31])
def test_exceptions_come_as_from_a_plain_search(depth):
    """The win is near the fault, in one batch, and whichever is first must decide."""

    def outcome(backend):
        puzzle = walk(
            lambda self, row, col: 1 // (row + col - depth) < 9,
            won=lambda self, state: state[0] == (SIDE - 1, 31),
        )
        try:
            return puzzle.solve(backend=backend).moves
        except ZeroDivisionError as error:
            return str(error)

    assert outcome("native") == outcome("python")


def test_a_debugger_keeps_its_hook():
    before, hook = sys.gettrace(), lambda *_: None
    sys.settrace(hook)
    try:
        walk(QUICK["a set"]).solve(backend="native")
        assert sys.gettrace() is hook
    finally:
        sys.settrace(before)


def test_threads_share_a_puzzle():
    puzzle, barrier = walk(QUICK["nested lists"]), threading.Barrier(4)

    def solve(_):
        barrier.wait()
        return puzzle.solve(backend="native")

    with eager_tracing() as faulty, ThreadPoolExecutor(4) as pool:
        assert set(pool.map(solve, range(8))) == {puzzle.solve(backend="python")}
    assert not faulty


def test_a_tiny_board_does_not_even_import_the_tracer():
    code = """if True:
        import sys
        from gridbfs.gallery import KeysAndDoors
        print(KeysAndDoors(["a0.A1"]).solve().moves, "gridbfs._tracer" in sys.modules)
    """
    assert python(code).out == "LRRRR False\n"
