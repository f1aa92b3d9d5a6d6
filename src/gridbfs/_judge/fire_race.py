"""Baekjoon 4179 on large boards, as a race between two fields of distances.

If the fire could cut off a shortest route to a cell, it would also be at that cell no later. So a
cell on the edge is a way out exactly when J is nearer to it than every fire.
"""

from gridbfs._board.model import Board, find_all
from gridbfs.puzzles.walls import WallBreak

_AS_MASK = bytes.maketrans(b".JF#", b"0001")


def fewest_minutes(board: Board, backend: str | None, memory: int | None) -> int | None:
    rows, cols = board.rows, board.cols
    maze = WallBreak(Board(rows, cols, board.cells.translate(_AS_MASK), 0))

    def minutes_from(letter: str) -> memoryview | None:
        cells = [divmod(index, cols) for index in find_all(board.cells, ord(letter))]
        return maze.distances(cells, backend, memory) if cells else None

    runner, fire = minutes_from("J"), minutes_from("F")
    assert runner is not None
    edge = [(row, col) for row in (0, rows - 1) for col in range(cols)]
    edge += [(row, col) for row in range(rows) for col in (0, cols - 1)]
    reached = (cell for cell in edge if runner[cell] >= 0)
    safe = (cell for cell in reached if fire is None or not 0 <= fire[cell] <= runner[cell])
    return min((runner[cell] + 1 for cell in safe), default=None)
