"""Random classes of rules. To try many, run `python tests/random_rules.py 20000`.

The native back end, tracing as soon as it can, must give what the fallback gives: the same answers,
or the same exception. It must also get there with no disagreement, which would hide a faulty trace.
"""

import sys
import warnings
from collections import Counter
from functools import partial
from random import Random

import numpy as np
from eager import eager_tracing

from gridbfs import rules

SMALL = [0, 1, 1, 2, 2, 3, 4, 5, 7, 8, -1, -2, -3, 31, 32, 33, 62, 63, 64, 100]
LARGE = [
    2**31,
    2**32 - 1,
    2**61,
    2**62,
    2**63 - 1,
    2**63,
    -(2**63),
    2**64 + 3,
    -(3**50),
    2**100 - 1,
]
NUMBERS = """
    ({n} + {n}) | ({n} - {n}) | ({n} + {k}) | ({n} * {k}) | ({n} * {n}) | (-{n}) | (~{n}) | abs({n})
    ({n} // {k}) | ({n} % {k}) | ({n} // ({n} or 3)) | ({n} % ({n} or -5)) | divmod({n}, 3)[{bit}]
    ({n} & {n}) | ({n} OR {n}) | ({n} ^ {n}) | ({n} & {k}) | ({n} ^ {k}) | ({k} - {n})
    ({n} << {n} % 5) | ({n} >> {n} % 70) | (1 << {n} % 130) | ({k} >> {n} % 99) | ({n} << 61)
    ({n} >> 33) | (2 ** ({n} % 4)) | ({n} ** 2) | min({n}, {n}) | max({n}, {n}) | max({n}, {k}, {n})
    ({n} if {b} else {n}) | int({b}) | ({b} + {b}) | ({n} % 9).bit_length() | int({n} % 6 / 2)
    self.flat[{n} % 20] | self.flat[{n} % 40 - 20] | self.rows_of[{n} % 5][{n} % 6]
    self.few[{n} % 3]
    self.by_cell.get(({n} % 7, col), {k}) | self.pairs[{n} % 12][{bit}] | SQUARES[{n} % 11]
    int(self.array[row, col]) | int(self.array[{n} % 5][col] + row) | int(self.bytes[row, col] * 9)
    self.helper({n}, {n}) | twice({n}) | sorted([{n}, {n}, {n}])[1] | len(boxes) | ord({t})
    sum(x for x in range(col, col + 2)) | sum(y * x for y, x in boxes) | "#.ab".find({t})
"""
RISKY = """
    ({n} // {n}) | ({n} << {n} % 9 - 1) | self.flat[{n}] | self.by_cell[{n}, {n}]
    'ab'.index({t})
"""
TRUTHS = """
    ({n} < {n}) | ({n} <= {k}) | ({n} > {n}) | ({k} >= {n}) | ({n} == {n}) | ({n} != {k})
    bool({n})
    ({b} and {b}) | ({b} or {b}) | (not {b}) | (0 <= {n} < 4) | ({n} in (1, 2, 5))
    ({n} in range(3))
    ({t} == "#") | ({t} != "a") | ({t} in "ab") | {t}.isalpha() | ({t} in LETTERS) | ({t} == {t})
    ({c} in boxes) | ({c} == state[0]) | ({c} in self.grid) | ({c} in self.marked)
    ({c} in self.pairs)
    ({c} in set(boxes)) | (self.times[row][col] <= {n}) | ({n} < float("inf")) | ({n} < 2.5)
    bool(self.array[row, col] < {n} % 9) | bool(self.mask[row, col]) | (boxes == self.first_boxes)
    isinstance({n}, int) | isinstance({t}, str) | (self.by_cell.get({c}) is None) | ({c} < {c})
"""
SLY = "(type({n}) is int) | (type({t}) is str) | ({n} % 3 is ONE) | (kind_of({n}) == int)"
CELLS = "(row, col) | (row + move[0], col + move[1]) | ({n} % 5, {n} % 6) | state[0] | ({n}, col)"
TILES = "self.grid[{c}] | self.grid[{c}] | self.lines[row][col]"
STATEMENTS = [
    "{v} = {n}",
    "{v} = {n}",
    "{v} += {n}",
    "if {b}: {v} = {n}",
    "if {b} and {b}: return None",
    "if {b} and {b}: return Lost(f'at {{row}}')",
    "for _ in range({n} % 3): {v} += {n} % 50",
    "while c % 4 and {b}: c += 1",
    "while self.grid[row + move[0], col + move[1]] == '.': row += move[0]; col += move[1]",
    "boxes = [(y, (x + move[1]) % 6) if y == row else (y, x) for y, x in boxes]",
    "boxes = tuple(box for box in boxes if box != {c})",
    "try: {v} = {risky}\nexcept (ArithmeticError, LookupError, ValueError): {v} = {n}",
]
RARE_STATEMENTS = [
    "if {sly} and {b}: {v} = {n}",
    "try: {v} = int.bit_length({n})\nexcept TypeError: pass",
    "try: {v} = ord({t})\nexcept: pass",
    "{v} = {risky}",
]
SOURCE = """
SQUARES = [n * n for n in range(11)]
LETTERS, ONE, kind_of = frozenset("#b"), 1, type

def twice(n):
    return n + n

class Dealt(Rules):
    def fields(self):
        self.__dict__.update(TABLES)
        return {{
            "hero": Cell((2, 2)),
            "a": Int(0, below={a_below}, better={better}),
            "b": Int(0, below={b_unit} * 3),
            "boxes": Cells(self.first_boxes),
        }}

    def helper(self, x, y):
        return x - y if x > y else y

    def step(self, state, move):
        (row, col), a, b, boxes = state
        c = move[0] - 2 * move[1]
{statements}
        cell = row + move[0], col + move[1]
        return (cell if cell in self.grid else state[0]), {a}, {b}, boxes

    def won(self, state):
        (row, col), a, b, boxes = state
        c, move = 1, (0, 1)
        return (row, col) == {goal} and {won}
"""
COST = """
    def cost(self, state, move, after):
        (row, col), a, b, boxes = after
        c = state[1]
        return {cost}
"""


class Dealer:
    """As a format's mapping, it deals a fresh piece of source for each name."""

    def __init__(self, rng):
        self.rng, self.depth = rng, 0

    def __getitem__(self, name):
        rng = self.rng
        if name == "k":
            return f"({rng.choice(LARGE if rng.random() < 0.3 else SMALL[1:])})"
        if name in ("v", "bit"):
            return rng.choice("abc" if name == "v" else "01")
        if name == "n" and rng.random() < 0.15 + 0.3 * self.depth:
            return rng.choice(["row", "col", "a", "b", "c", "a", "b", f"({rng.choice(SMALL)})"])
        forms = {"n": NUMBERS, "b": TRUTHS, "c": CELLS, "t": TILES, "sly": SLY, "risky": RISKY}[
            name
        ]
        self.depth += 1
        form = rng.choice(forms.strip().replace("\n", "|").split("|")).strip()
        text = form.replace(" OR ", " | ").format_map(self)
        self.depth -= 1
        return text


def tables_of(rng):
    def number():
        return rng.choice(LARGE if rng.random() < 0.03 else SMALL)

    def rows(item):
        return [[item() for _ in range(6)] for _ in range(5)]

    cells = [(row, col) for row in range(5) for col in range(6)]
    return {
        "lines": ["".join(row) for row in rows(lambda: rng.choice("....#ab"))],
        "flat": [number() for _ in range(20)],
        "few": (number(), number(), number()),
        "rows_of": rows(number),
        "times": rows(lambda: rng.choice([0, 1, 2, 3, float("inf")])),
        "by_cell": {cell: number() for cell in rng.sample(cells, 12)},
        "marked": set(rng.sample(cells, 9)),
        "pairs": rng.sample(cells, 12),
        "array": np.array(rows(lambda: rng.choice(SMALL))),
        "bytes": np.array(rows(lambda: rng.randrange(60)), dtype=np.uint8),
        "mask": np.array(rows(lambda: rng.random() < 0.5)),
        "first_boxes": tuple(sorted(rng.sample(cells, rng.choice([0, 0, 0, 1, 2])))),
    }


def source_of(rng):
    dealer, statements = Dealer(rng), []
    for _ in range(rng.randint(1, 3)):
        form = rng.choice(RARE_STATEMENTS if rng.random() < 0.06 else STATEMENTS)
        statements += form.format_map(dealer).split("\n")
    a_below, b_unit = (
        rng.choice([2, 3, 5]),
        rng.choice([1, 1, 2**30 + 1, 2**59 + 1, 2**64 + 1, 3**70]),
    )
    source = SOURCE.format(
        statements="\n".join(" " * 8 + line for line in statements),
        a_below=a_below,
        b_unit=b_unit,
        better=rng.choice([None, None, None, "'more'"]),
        a="a" if rng.random() < 0.03 else f"(a + c) % {a_below}",
        b=rng.choice(
            [f"(b + c) % 3 * {b_unit}", f"({b_unit} if b & 1 else 0) + (a & 1) * {b_unit}"]
        ),
        goal=(rng.randrange(5), rng.randrange(6)),
        won=dealer["b"],
    )
    costs = [f"{dealer['n']} % 4", f"abs({dealer['n']})", dealer["b"]]
    return source + (COST.format(cost=rng.choice(costs)) if rng.random() < 0.25 else "")


def outcome(call):
    try:
        return call()
    except Exception as error:
        return type(error), str(error)


def check(seed):
    """What became of one class: "raised", "traced" if the kernel made most moves, or "called"."""
    rng = Random(seed)
    source, names = source_of(rng), {**vars(rules), "__name__": "dealt", "TABLES": tables_of(rng)}
    with warnings.catch_warnings(action="ignore"), eager_tracing() as faulty:
        exec(source, names)
        puzzle = names["Dealt"](names["TABLES"]["lines"])
        for search in (puzzle.analyze, puzzle.solve):
            native, python = (
                outcome(partial(search, backend=name)) for name in ("native", "python")
            )
            assert native == python, f"seed {seed}: {native} != {python}\n{source}"
        endless = type("Endless", (type(puzzle),), {"won": lambda *_: False, "__module__": "dealt"})
        explanation = outcome(endless(str(puzzle)).explain)
    assert not faulty, f"seed {seed}: tree {faulty[0]} disagreed\n{source}"
    if not isinstance(explanation, rules.Explanation):
        return "raised"
    return "traced" if explanation.share > 0.5 else "called"


if __name__ == "__main__":
    print(Counter(map(check, range(*map(int, sys.argv[1:])))))
