"""Boards whose cells are heights, and fall or rise steadily away from one cell.

On random heights, hardly any long route goes only downhill or only uphill.
"""

from collections.abc import Callable
from itertools import product

from gridbfs._board.model import STEPS, Cell
from gridbfs._judge.formats import MANY_VALUES, Format, is_number
from gridbfs._rng import Rng

Slope = Callable[[Rng, int, int, Cell], list[int]]  # it gives each cell's steps from the source


def heights_of(format: Format) -> bytes:
    """Return the letters from the lowest to the highest, or none if the cells are not amounts."""
    words = {letter: format.words[letter] for letter in format.plentiful}
    if len(words) < MANY_VALUES or not all(map(is_number, words.values())):
        return b""
    return "".join(sorted(words, key=lambda letter: int(words[letter]))).encode()


def even(rng: Rng, rows: int, cols: int, source: Cell) -> list[int]:
    """Use the Manhattan distance, which gives the most routes."""
    cells = product(range(rows), range(cols))
    return [abs(row - source[0]) + abs(col - source[1]) for row, col in cells]


def winding(rng: Rng, rows: int, cols: int, source: Cell) -> list[int]:
    """Use the depth in a random depth-first search, whose routes turn in every direction."""
    depths, path = {source: 0}, [source]
    while path:
        near = [(path[-1][0] + down, path[-1][1] + right) for down, right in STEPS.values()]
        inside = [(row, col) for row, col in near if 0 <= row < rows and 0 <= col < cols]
        if fresh := [cell for cell in inside if cell not in depths]:
            path.append(rng.choice(fresh))
            depths[path[-1]] = len(path) - 1
        else:
            path.pop()
    return [depths[cell] for cell in product(range(rows), range(cols))]
