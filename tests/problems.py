"""Twenty-four judge problems, each written with public names alone.

`ANSWERS[problem](text, backend)` is what the judge expects for that input.
"""

import json

from gridbfs.gallery import (
    DayAndNight,
    FireEscape,
    KeysAndDoors,
    KnightJumps,
    RollingBall,
    SlidingTiles,
)
from gridbfs.rules import STEPS, Cell, Cells, Int, Lost, Rules

HEADINGS = [(0, 1), (1, 0), (0, -1), (-1, 0)]  # clockwise from east


def beside(cell, step, times=1):
    return cell[0] + times * step[0], cell[1] + times * step[1]


class CornerToCorner(Rules):
    def won(self, state):
        return state[0] == (self.rows - 1, self.cols - 1)


class Flood(Rules):
    def fields(self):
        self.wet = [set(self.grid.find_all("*"))]  # by each minute
        while True:
            near = {beside(cell, step) for cell in self.wet[-1] for step in STEPS.values()}
            spread = self.wet[-1] | {cell for cell in near if self.grid[cell] in ".S"}
            if spread == self.wet[-1]:
                break
            self.wet.append(spread)
        return {"hedgehog": Cell(self.grid.find("S")), "minute": Int(0, len(self.wet), "less")}

    def step(self, state, move):
        cell, minute = beside(state[0], move), min(state[1] + 1, len(self.wet) - 1)
        if cell in self.wet[minute]:
            return Lost("the water gets there first")
        return None if self.grid[cell] in "X#" else (cell, minute)

    def won(self, state):
        return self.grid[state[0]] == "D"


class FewestWalls(CornerToCorner):
    def fields(self):
        return {"walker": Cell((0, 0))}

    def step(self, state, move):
        cell = beside(state[0], move)
        return (cell,) if cell in self.grid else None

    def cost(self, state, move, after):
        return int(self.grid[after[0]])


class Sword(CornerToCorner):
    def fields(self):
        return {"hero": Cell((0, 0)), "armed": Int(0, below=2, better="more")}

    def step(self, state, move):
        cell, armed = beside(state[0], move), state[1]
        tile = self.grid[cell]
        return None if tile == -1 or (tile == 1 and not armed) else (cell, armed or tile == 2)


class Laser(Rules):
    """A beam that has not set out has the heading 4."""

    ends: str = "C"
    mirrors: str = "."
    outside = "*"
    moves = {name: heading for heading, name in enumerate("RDLU")}

    def fields(self):
        first, self.last = self.grid.find_all(self.ends)
        return {"beam": Cell(first), "heading": Int(4, below=5)}

    def step(self, state, move):
        cell, heading = state
        is_turn = heading not in (4, move)
        if is_turn and ((heading - move) % 2 == 0 or self.grid[cell] not in self.mirrors):
            return None
        ahead = beside(cell, HEADINGS[move])
        return None if self.grid[ahead] == "*" else (ahead, move)

    def cost(self, state, move, after):
        return state[1] not in (4, move)

    def won(self, state):
        return state[0] == self.last


class Robot(Rules):
    start: tuple[int, ...]
    goal: tuple[int, ...]
    moves = {"left": (-1, 0), "right": (1, 0), "1": (0, 1), "2": (0, 2), "3": (0, 3)}

    def fields(self):
        return {"robot": Cell(self.start[:2]), "heading": Int(self.start[2], below=4)}

    def step(self, state, move):
        (cell, heading), (turn, far) = state, move
        for _ in range(far):
            cell = beside(cell, HEADINGS[heading])
            if self.grid[cell] != 0:
                return None
        return cell, (heading + turn) % 4

    def won(self, state):
        return (*state[0], state[1]) == self.goal


class Log(Rules):
    outside = "1"
    moves = STEPS | {"T": None}

    def fields(self):
        (middle, upright), self.goal = self.lying("B"), self.lying("E")
        return {"middle": Cell(middle), "upright": Int(upright, below=2)}

    def lying(self, letter):
        first, middle, _ = self.grid.find_all(letter)
        return middle, first[1] == middle[1]

    def step(self, state, move):
        middle, upright = state
        if move is None:
            upright = 1 - upright
            swept = [beside(middle, (y, x)) for y in (-1, 0, 1) for x in (-1, 0, 1)]
        else:
            middle = beside(middle, move)
            swept = [beside(middle, (1, 0) if upright else (0, 1), far) for far in (-1, 0, 1)]
        return None if any(self.grid[cell] == "1" for cell in swept) else (middle, upright)

    def won(self, state):
        return state == self.goal


class Cleaner(Rules):
    outside = "x"

    def fields(self):
        return {"robot": Cell(self.grid.find("o")), "dirt": Cells(self.grid.find_all("*"))}

    def step(self, state, move):
        cell = beside(state[0], move)
        return None if self.grid[cell] == "x" else (cell, [d for d in state[1] if d != cell])

    def won(self, state):
        return not state[1]


class FallingWalls(Rules):
    moves = {str(n + 1): (n // 3 - 1, n % 3 - 1) for n in range(9)}

    def fields(self):
        return {"hero": Cell((self.rows - 1, 0)), "seconds": Int(0, below=self.rows + 1)}

    def is_wall(self, cell, seconds):
        return cell[0] >= seconds and self.grid[cell[0] - seconds, cell[1]] == "#"

    def step(self, state, move):
        cell, seconds = beside(state[0], move), state[1]
        if cell not in self.grid or self.is_wall(cell, seconds):
            return None
        if self.is_wall(cell, seconds + 1):
            return Lost("a wall falls on you")
        return cell, min(seconds + 1, self.rows)

    def won(self, state):
        return state[0] == (0, self.cols - 1)


class Knight(Rules):
    ends: tuple[int, ...]
    moves = {f"{y:+}{x:+}": (y, x) for y in range(-2, 3) for x in range(-2, 3) if abs(y * x) == 2}

    def fields(self):
        return {"knight": Cell(self.ends[:2])}

    def step(self, state, move):
        return (cell,) if (cell := beside(state[0], move)) in self.grid else None

    def won(self, state):
        return state[0] == self.ends[2:]


class Delivery(Rules):
    moves = {name: heading for heading, name in enumerate("RDLU")}

    def fields(self):
        return {
            "courier": Cell(self.grid.find("S")),
            "heading": Int(4, below=5),
            "waiting": Cells(self.grid.find_all("C")),
        }

    def step(self, state, move):
        cell = beside(state[0], HEADINGS[move])
        if move == state[1] or self.grid[cell] == "#":
            return None
        return cell, move, set(state[2]) - {cell}

    def won(self, state):
        return state[2] == ()


class AllKeys(Rules):
    def fields(self):
        self.every_key = 2 ** len(self.grid.find_all("abcdef")) - 1
        return {"hero": Cell(self.grid.find("@")), "keys": Int(0, below=64)}

    def step(self, state, move):
        cell, keys = beside(state[0], move), state[1]
        tile = self.grid[cell]
        bit = 1 << (ord(tile.lower()) - ord("a")) if tile.isalpha() else 0
        if tile == "#" or (tile.isupper() and not keys & bit):
            return None
        return cell, keys | bit

    def won(self, state):
        return state[1] == self.every_key


class OneBox(Rules):
    def fields(self):
        return {"player": Cell(self.grid.find("S")), "box": Cell(self.grid.find("B"))}

    def step(self, state, move):
        player, box = beside(state[0], move), state[1]
        if player == box:
            box = beside(box, move)
        return None if "#" in (self.grid[player], self.grid[box]) else (player, box)

    def cost(self, state, move, after):
        return state[1] != after[1]

    def won(self, state):
        return self.grid[state[1]] == "T"


class Hole(Rules):
    ball: tuple[int, ...]
    hole: tuple[int, ...]
    moves = {name.lower(): step for name, step in STEPS.items()}

    def fields(self):
        return {"ball": Cell(self.ball)}

    def step(self, state, move):
        (cell,) = state
        while cell != self.hole and self.grid[beside(cell, move)] == 0:
            cell = beside(cell, move)
        return (cell,)

    def cost(self, state, move, after):
        return sum(abs(a - b) for a, b in zip(state[0], after[0], strict=True))

    def won(self, state):
        return state[0] == self.hole


class Snake(Rules):
    moves = {"D": (1, 0), "R": (0, 1), "T": (0, 0)}

    def fields(self):
        return {"tail": Cell((0, 0)), "upright": Int(0, below=2)}

    def step(self, state, move):
        tail, upright = beside(state[0], move), state[1]
        needed = [(0, 0), (1, 0) if upright else (0, 1)]
        if move == (0, 0):
            needed, upright = [(0, 1), (1, 0), (1, 1)], not upright
        is_clear = all(self.grid[beside(tail, offset)] == 0 for offset in needed)
        return (tail, upright) if is_clear else None

    def won(self, state):
        return state == ((self.rows - 1, self.cols - 2), 0)


def numbers(lines):
    return [list(map(int, line.split())) for line in lines]


def least(puzzle, backend, otherwise=-1, plus=0, **limits):
    found = puzzle.solve(backend=backend, **limits)
    return otherwise if found is None else found.cost + plus


def sword(lines, backend):
    return least(Sword(numbers(lines[1:])), backend, "Fail", max_moves=numbers(lines)[0][2])


def robot(lines, backend):
    *rows, start, goal = numbers(lines[1:])
    start, goal = ((y - 1, x - 1, {1: 0, 2: 2, 3: 1, 4: 3}[way]) for y, x, way in (start, goal))
    return least(Robot(rows, start=start, goal=goal), backend)


def cleaners(lines, backend):
    answers = []
    while rows := int(lines[0].split()[1]):
        answers.append(least(Cleaner(lines[1 : rows + 1]), backend))
        lines = lines[rows + 1 :]
    return "\n".join(map(str, answers))


def knights(lines, backend):
    cases = zip(*[iter(numbers(lines[1:]))] * 3, strict=True)
    puzzles = [Knight(["." * side] * side, ends=start + goal) for (side,), start, goal in cases]
    return "\n".join(str(least(puzzle, backend)) for puzzle in puzzles)


def hole(maze, ball, hole, backend):
    found = Hole(maze, ball=ball, hole=hole).solve(backend=backend)
    return found.moves if found else "impossible"


def rolled(maze, start, destination, backend):
    return least(RollingBall(maze, start=start, goal=destination), backend)


BAEKJOON = {
    16933: lambda ls, b: least(DayAndNight(ls[1:], breaks=int(ls[0].split()[2])), b, plus=1),
    1600: lambda ls, b: least(KnightJumps(numbers(ls[2:]), jumps=int(ls[0])), b),
    1194: lambda ls, b: least(KeysAndDoors(ls), b),
    4179: lambda ls, b: least(FireEscape(ls), b, "IMPOSSIBLE"),
    3055: lambda ls, b: least(Flood(ls), b, "KAKTUS"),
    1261: lambda ls, b: least(FewestWalls(ls[1:]), b),
    17836: sword,
    6087: lambda ls, b: least(Laser(ls[1:]), b),
    2151: lambda ls, b: least(Laser(ls[1:], ends="#", mirrors="!"), b),
    1726: robot,
    1938: lambda ls, b: least(Log(ls[1:]), b, 0),
    4991: cleaners,
    1525: lambda ls, b: least(SlidingTiles(ls), b),
    16954: lambda ls, b: int(FallingWalls(ls).solve(backend=b) is not None),
    7562: knights,
    1175: lambda ls, b: least(Delivery(ls), b),
}
LEETCODE = {
    864: lambda grid, backend: least(AllKeys(grid), backend),
    1263: lambda grid, backend: least(OneBox(grid), backend),
    490: lambda **arguments: rolled(**arguments) >= 0,
    505: rolled,
    499: hole,
    773: lambda board, backend: least(SlidingTiles(board), backend),
    1210: lambda grid, backend: least(Snake(grid), backend),
    2290: lambda grid, backend: least(FewestWalls(grid), backend),
}


def from_lines(answer):
    return lambda text, backend: str(answer(text.splitlines(), backend))


def from_json(answer):
    return lambda text, backend: json.dumps(answer(**json.loads(text), backend=backend))


ANSWERS = {f"boj-{number}": from_lines(answer) for number, answer in BAEKJOON.items()}
ANSWERS |= {f"leetcode-{number}": from_json(answer) for number, answer in LEETCODE.items()}
