"""Random boards for the generator and the judge: noise, rims, mazes and corridors.

A board is a flat bytearray, row after row. `letters` is the floor's letter and then the wall's.
Mazes and corridors always use "0" and "1".
"""

from gridbfs._board.model import STEPS
from gridbfs._rng import Rng

FLOOR, WALL = b"01"


def noise(rng: Rng, rows: int, cols: int, density: float, letters: bytes) -> bytearray:
    """Make a board on which each cell is a wall with probability `density`."""
    random = rng.random
    return bytearray([letters[random() < density] for _ in range(rows * cols)])


def wall_in(cells: bytearray, cols: int, wall: int) -> None:
    """Turn the board's outermost cells into walls."""
    cells[:cols] = cells[-cols:] = bytes([wall]) * cols
    cells[::cols] = cells[cols - 1 :: cols] = bytes([wall]) * (len(cells) // cols)


def open_gaps(rng: Rng, cells: bytearray, cols: int, count: int, letters: bytes) -> None:
    """Open `count` random cells of the rim, each with the cell just inside it."""
    rows = len(cells) // cols
    # The margins keep a gap out of the corners, where the board is large enough.
    row_margin, col_margin = int(rows > 2), int(cols > 2)
    for _ in range(count):
        row = rng.randint(row_margin, rows - 1 - row_margin)
        col = col_margin + rng.randrange(max(1, cols - 2))
        for y, x in rng.choice(
            [
                [(0, col), (1, col)],
                [(rows - 1, col), (rows - 2, col)],
                [(row, 0), (row, 1)],
                [(row, cols - 1), (row, cols - 2)],
            ]
        ):
            if 0 <= y < rows and 0 <= x < cols and cells[y * cols + x] == letters[1]:
                cells[y * cols + x] = letters[0]


def scatter(rng: Rng, cells: bytearray, cols: int, margin: int, pieces: bytes) -> None:
    """Put each piece on a cell of its own, at least `margin` in from the edge."""
    wide, high = cols - 2 * margin, len(cells) // cols - 2 * margin
    for piece, place in zip(pieces, rng.sample(range(wide * high), len(pieces)), strict=True):
        cells[(place // wide + margin) * cols + place % wide + margin] = piece


def maze(rng: Rng, rows: int, cols: int, thick: int) -> bytearray:
    """A depth-first maze with walls `thick` cells thick, and a passage to the last corner."""
    cells, pitch = bytearray([WALL]) * (rows * cols), thick + 1
    cells[0], stack = FLOOR, [(0, 0)]
    while stack:
        row, col = stack[-1]
        ahead = ((row + down * pitch, col + right * pitch) for down, right in STEPS.values())
        fresh = [(y, x) for y, x in ahead if 0 <= y < rows and 0 <= x < cols]
        if fresh := [(y, x) for y, x in fresh if cells[y * cols + x] == WALL]:
            stack.append(rng.choice(fresh))
            _dig(cells, cols, (row, col), stack[-1])
        else:
            stack.pop()
    last_room = (rows - 1) // pitch * pitch, (cols - 1) // pitch * pitch
    _dig(cells, cols, last_room, (rows - 1, cols - 1))
    return cells


def serpentine(rows: int, cols: int, thick: int) -> bytearray:
    """Make one corridor that winds from side to side, between walls `thick` cells thick."""
    cells, at = bytearray([WALL]) * (rows * cols), (0, 0)
    for turn, row in enumerate(range(0, rows, thick + 1)):
        end = row, 0 if turn % 2 else cols - 1
        _dig(cells, cols, at, end)
        at = end
    _dig(cells, cols, at, (rows - 1, cols - 1))
    return cells


def _dig(cells: bytearray, cols: int, start: tuple[int, int], end: tuple[int, int]) -> None:
    """Open an L-shaped passage: along the start's column, and then along the end's row."""
    for row in range(min(start[0], end[0]), max(start[0], end[0]) + 1):
        cells[row * cols + start[1]] = FLOOR
    first, length = end[0] * cols + min(start[1], end[1]), abs(start[1] - end[1]) + 1
    cells[first : first + length] = bytes([FLOOR]) * length
