"""Wall boards of other shapes and kinds than the square ones in workloads.py, as NumPy masks."""

from typing import NamedTuple

import numpy as np
import workloads
from numpy.typing import NDArray

Mask = NDArray[np.bool_]
Cell = tuple[int, int]


class Route(NamedTuple):
    mask: Mask
    breaks: int
    start: Cell
    goal: Cell

    def text(self) -> str:
        rows, cols = self.mask.shape
        lines = np.full((rows, cols + 1), ord("\n"), np.uint8)
        lines[:, :cols] = self.mask + ord("0")
        return f"{rows} {cols} {self.breaks}\n{lines.tobytes().decode()}"


def corners(mask: Mask, breaks: int) -> Route:
    mask = np.ascontiguousarray(mask).copy()
    mask[0, 0] = mask[-1, -1] = False
    return Route(mask, breaks, (0, 0), (mask.shape[0] - 1, mask.shape[1] - 1))


def anywhere(mask: Mask, breaks: int, count: int) -> list[Route]:
    floor = np.argwhere(~mask)
    ends = floor[np.random.default_rng(1).integers(len(floor), size=(count, 2))].tolist()
    return [Route(mask, breaks, tuple(start), tuple(goal)) for start, goal in ends]


def square(shape: str, side: int, breaks: int) -> Mask:
    return np.array(workloads.SHAPES[shape](side, breaks)) == "1"


def noise(rows: int, cols: int, density: float) -> Mask:
    mask = np.random.default_rng(1).random((rows, cols)) < density
    mask[:8, :8] = mask[-8:, -8:] = False
    return mask


def rooms(rows: int, cols: int, side: int = 16) -> Mask:
    """Square rooms, with a door at a random place in each wall."""
    rng, mask = np.random.default_rng(1), np.zeros((rows, cols), bool)
    mask[side - 1 : -2 : side] = mask[:, side - 1 : -2 : side] = True
    for top in range(0, rows, side):
        for left in range(0, cols, side):
            down, right = rng.integers(side - 1, size=2)
            mask[min(top + down, rows - 1), min(left + side - 1, cols - 1)] = False
            mask[min(top + side - 1, rows - 1), min(left + right, cols - 1)] = False
    return mask


def dungeon(side: int) -> Mask:
    """A game-style map: halls cut from rock and joined by passages, with scattered pillars."""
    rng, mask = np.random.default_rng(1), np.ones((side, side), bool)
    centres = rng.integers(20, side - 20, size=(side * side // 1500, 2))
    for count, (row, col) in enumerate(centres):
        high, wide = rng.integers(4, 18, size=2)
        hall = mask[row - high : row + high, col - wide : col + wide]
        hall[:] = rng.random(hall.shape) < 0.03
        nearest = np.argsort(np.abs(centres[:count] - (row, col)).sum(axis=1))[:2]
        for to_row, to_col in centres[nearest]:
            mask[row - 1 : row + 2, min(col, to_col) : max(col, to_col) + 1] = False
            mask[min(row, to_row) : max(row, to_row) + 1, to_col - 1 : to_col + 2] = False
    return mask
