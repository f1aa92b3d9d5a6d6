"""Layouts of a given size, for problems whose rules are unknown. A layout is 0s and 1s.

The 0s form the figure, such as a corridor, and as a rule they include the first cell.
"""

from collections.abc import Callable

from gridbfs import _layouts as layouts
from gridbfs._layouts import FLOOR, WALL
from gridbfs._rng import Rng

Shape = Callable[[Rng, int, int], bytearray]  # of the rows and the columns


def _tiled(*pattern: bytes) -> Shape:
    """Make the shape that repeats a small block of cells."""

    def shape(rng: Rng, rows: int, cols: int) -> bytearray:
        lines = [(line * cols)[:cols] for line in pattern]
        return bytearray(b"".join(lines[row % len(lines)] for row in range(rows)))

    return shape


def _comb(rng: Rng, rows: int, cols: int) -> bytearray:
    """Draw columns that only the last row joins, which a single pass takes for separate regions."""
    return _tiled(b"01")(rng, rows - 1, cols) + bytes([FLOOR]) * cols


def _rings(rng: Rng, rows: int, cols: int) -> bytearray:
    cells = bytearray()
    for row in range(rows):
        depth = min(row, rows - 1 - row, cols // 2)
        side = (b"01" * depth)[:depth]
        cells += side + b"01"[depth % 2 :][:1] * (cols - 2 * depth) + side[::-1]
    return cells


def _spiral(rng: Rng, rows: int, cols: int) -> bytearray:
    """Join each ring of 0s to the next one inside, which makes one corridor to the centre."""
    cells = _rings(rng, rows, cols)
    for depth in range(0, (min(rows, cols) - 1) // 2, 2):
        cells[(depth + 1) * cols + depth] = WALL
        if min(rows, cols) > 2 * depth + 4:
            cells[(depth + 2) * cols + depth + 1] = FLOOR
    return cells


def _maze_with_loops(rng: Rng, rows: int, cols: int) -> bytearray:
    cells = layouts.maze(rng, rows, cols, 1)
    for _ in range(1 + rows * cols // 12):
        cells[rng.randrange(rows * cols)] = FLOOR
    return cells


def _blocks(rng: Rng, rows: int, cols: int) -> bytearray:
    """Draw rectangles over one another, which gives regions of many sizes."""
    cells = bytearray([WALL]) * (rows * cols)
    for _ in range(rng.randint(2, 2 + (rows + cols) // 2)):
        top, left, letter = rng.randrange(rows), rng.randrange(cols), rng.choice(b"0001")
        width = min(cols - left, rng.randint(1, 1 + cols // 2))
        for row in range(top, min(rows, top + rng.randint(1, 1 + rows // 2))):
            cells[row * cols + left : row * cols + left + width] = bytes([letter]) * width
    return cells


def specks(rng: Rng, rows: int, cols: int) -> bytearray:
    """Draw a few lone 1s, so that searches from them run far before they meet."""
    cells = bytearray([FLOOR]) * (rows * cols)
    for _ in range(rng.randint(2, 5)):
        cells[rng.randrange(rows * cols)] = WALL
    return cells


def noise(rng: Rng, rows: int, cols: int) -> bytearray:
    return layouts.noise(rng, rows, cols, rng.choice([0.1, 0.2, 0.3, 0.3, 0.4, 0.5]), b"01")


def even_noise(rng: Rng, rows: int, cols: int) -> bytearray:
    """Draw as many 0s as 1s. Neither then spans the board, so both form many irregular regions."""
    return layouts.noise(rng, rows, cols, 0.5, b"01")


SHAPES: dict[str, Shape] = {
    "one-letter": _tiled(b"0"),
    "serpentine": lambda rng, rows, cols: layouts.serpentine(rows, cols, 1),
    "chequerboard": _tiled(b"01", b"10"),
    "spiral": _spiral,
    "noise": noise,
    "pillars": _tiled(b"00", b"01"),
    "comb": _comb,
    "maze-with-loops": _maze_with_loops,
    "blocks": _blocks,
    "lines": _tiled(b"0", b"1"),
    "diagonals": _tiled(b"001", b"100", b"010"),
    "rings": _rings,
    "maze": lambda rng, rows, cols: layouts.maze(rng, rows, cols, 1),
}
