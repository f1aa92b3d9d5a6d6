"""Five puzzles as a newcomer writes them, with no thought for speed."""

import itertools
import math
import random

import numpy as np

from gridbfs.rules import STEPS, Cell, Cells, Int, Look, Lost, Rules


def add(cell, offset):
    return cell[0] + offset[0], cell[1] + offset[1]


def sign(number):
    return (number > 0) - (number < 0)


class Minotaur(Rules):
    """Theseus T takes every coin and leaves by E. The Minotaur M takes two steps to his one."""

    moves = STEPS | {"wait": (0, 0)}
    looks = {"coins": Look("diamond", "purple", "$"), "E": Look("ring", "green")}

    def fields(self):
        return {
            "theseus": Cell(self.grid.find("T")),
            "minotaur": Cell(self.grid.find("M")),
            "coins": Cells(self.grid.find_all("$")),
        }

    def chase(self, hunter, prey):
        # He tries to close in sideways first, then up or down.
        sideways = (0, sign(prey[1] - hunter[1]))
        vertical = (sign(prey[0] - hunter[0]), 0)
        for offset in (sideways, vertical):
            if any(offset) and self.grid[add(hunter, offset)] != "#":
                return add(hunter, offset)
        return hunter

    def step(self, state, move):
        theseus, minotaur, coins = state
        theseus = add(theseus, move)
        if self.grid[theseus] == "#":
            return None
        for _ in range(2):
            minotaur = self.chase(minotaur, theseus)
        if minotaur == theseus:
            return Lost("the Minotaur catches you")
        return theseus, minotaur, set(coins) - {theseus}

    def won(self, state):
        theseus, _, coins = state
        return self.grid[theseus] == "E" and len(coins) == 0


COLOURS = ["red", "green", "blue", "yellow"]


class Ricochet(Rules):
    """Four robots slide until a wall or another robot stops them. Red must stop on X."""

    moves = {
        f"{colour}-{name}": (colour, offset) for colour in COLOURS for name, offset in STEPS.items()
    }

    def fields(self):
        return {colour: Cell(self.grid.find(colour[0].upper())) for colour in COLOURS}

    def step(self, state, move):
        colour, offset = move
        robots = dict(zip(COLOURS, state, strict=True))
        others = {cell for name, cell in robots.items() if name != colour}
        start = robots[colour]
        while True:
            ahead = add(robots[colour], offset)
            if self.grid[ahead] == "#" or ahead in others:
                break
            robots[colour] = ahead
        if robots[colour] == start:
            return None
        return tuple(robots.values())

    def won(self, state):
        return state[0] == self.grid.find("X")


class Rally(Rules):
    """Drive from S past every flag F and park on P, on the least fuel. Mud ~ costs extra."""

    top_speed: int = 3

    HEADINGS = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]
    FUEL = {"~": 4, ",": 2}

    moves = {
        "coast": {"turn": 0, "pedal": 0},
        "gas": {"turn": 0, "pedal": 1},
        "brake": {"turn": 0, "pedal": -1},
        "left": {"turn": -1, "pedal": 0},
        "right": {"turn": 1, "pedal": 0},
    }

    def fields(self):
        return {
            "car": Cell(self.grid.find("S")),
            "heading": Int(0, below=8),
            "speed": Int(0, below=self.top_speed + 1),
            "flags": Cells(self.grid.find_all("F")),
        }

    def path(self, car, heading, speed):
        down, right = self.HEADINGS[heading]
        for i in range(1, speed + 1):
            yield car[0] + i * down, car[1] + i * right

    def step(self, state, move):
        car, heading, speed, flags = state
        if move["turn"] and speed in (0, self.top_speed):
            return None
        heading = (heading + move["turn"]) % len(self.HEADINGS)
        speed = max(0, min(self.top_speed, speed + move["pedal"]))
        path = list(self.path(car, heading, speed))
        for cell in path:
            if self.grid[cell] == "#":
                return Lost(f"you crash at {cell}")
        return path[-1] if path else car, heading, speed, [f for f in flags if f not in path]

    def cost(self, state, move, after):
        _, heading, speed, _ = after
        ground = sum(self.FUEL.get(self.grid[c], 0) for c in self.path(state[0], heading, speed))
        return 1 + ground + (math.ceil(speed**2 / 2) if move["pedal"] > 0 else 0)

    def won(self, state):
        car, _, speed, flags = state
        return self.grid[car] == "P" and speed == 0 and not flags


class LightsOut(Rules):
    """Pressing a lamp flips it and its four neighbours. Switch off every lit lamp O."""

    def fields(self):
        cells = itertools.product(range(self.rows), range(self.cols))
        self.moves = {f"{'abcdefgh'[col]}{row + 1}": (row, col) for row, col in cells}
        lit = sum(2 ** (row * self.cols + col) for row, col in self.grid.find_all("O"))
        return {"lit": Int(lit, below=2 ** (self.rows * self.cols))}

    def lamps(self, state):
        bits = [(state[0] >> i) & 1 for i in range(self.rows * self.cols)]
        return np.array(bits).reshape(self.rows, self.cols)

    def step(self, state, move):
        lamps = self.lamps(state)
        for offset in [(0, 0), *STEPS.values()]:
            cell = add(move, offset)
            if cell in self.grid:
                lamps[cell] = 1 - lamps[cell]
        return (sum(2**i for i, on in enumerate(lamps.flat) if on),)

    def won(self, state):
        return state[0] == 0

    def draw_tile(self, state, cell):
        return "O" if self.lamps(state)[cell] else "."


class Snake(Rules):
    """A snake, numbered from its head at 1, eats every apple * without biting itself."""

    def fields(self):
        body = {}
        for digit in "123456789":
            if self.grid.find_all(digit):
                body[f"part{digit}"] = Cell(self.grid.find(digit))
        return {**body, "apples": Cells(self.grid.find_all("*"))}

    def step(self, state, move):
        *body, apples = state
        head = add(body[0], move)
        if self.grid[head] == "#":
            return None
        body.pop()
        if head in body:
            return Lost("you bite yourself")
        body.insert(0, head)
        apples = list(apples)
        if head in apples:
            apples.remove(head)
        return (*body, apples)

    def won(self, state):
        return not state[-1]


def scatter(seed, rows, cols, letters):
    """An empty board with the letters dropped on it at random."""
    tiles = list(letters.ljust(rows * cols, "."))
    random.Random(seed).shuffle(tiles)
    return ["".join(tiles[row * cols : (row + 1) * cols]) for row in range(rows)]


def big_minotaur():
    return Minotaur(scatter(4, 20, 20, "TME" + "$" * 7 + "#" * 90))


def big_ricochet():
    return Ricochet(scatter(6, 12, 12, "RGBYX" + "#" * 14))


def big_rally():
    return Rally(scatter(5, 24, 24, "SPFFFF" + "#" * 40 + "~" * 60 + "," * 60))


def big_lights_out():
    return LightsOut(scatter(1, 3, 6, "O" * 9))


def big_snake():
    garden = scatter(1, 9, 10, "*" * 7 + "#" * 12)
    return Snake(["54321.....", *garden])


PUZZLES = {
    "minotaur": big_minotaur,
    "ricochet": big_ricochet,
    "rally": big_rally,
    "lights-out": big_lights_out,
    "snake": big_snake,
}
