"""Baekjoon 16933 on large boards, where its rules have 22 million states.

A route is one of wall break, with a wait before each wall that it meets at night. So the wall
break kernel bounds the answer to within one move for each break, and only that gap is searched.
To be somewhere earlier is never worse, so day and night need no states of their own.
"""

from collections import defaultdict
from itertools import pairwise

from gridbfs._board.model import STEPS, Board
from gridbfs._model.solution import Solution
from gridbfs.puzzles.walls import WallBreak

_WALL = ord("1")
_MOST_SWEPT = 400_000  # moves times live diagonals


def fewest_moves(board: Board, backend: str | None, memory: int | None) -> int | None:
    found = WallBreak(board).solve(None, backend, memory)
    if found is None:
        return None
    enough = found.length + _waits(board, found)
    if enough == found.length:
        return enough
    if enough * (enough - (board.rows + board.cols - 2)) <= _MOST_SWEPT:
        return _swept(board, enough)
    return _guided(board, enough, backend, memory)


def _waits(board: Board, found: Solution) -> int:
    """Every step changes colour, as on a chessboard, so a wait comes where the walls' does."""
    colours = [1, *((row + col) % 2 for row, col in found.broken)]
    return sum(first != second for first, second in pairwise(colours))


def _swept(board: Board, enough: int) -> int:
    """A BFS for routes with short detours. A diagonal is a number: a bit for each row and break."""
    stride, last = board.rows + 1, board.rows + board.cols - 2
    layers = sum(1 << stride * spent for spent in range((board.allowance or 0) + 1))
    floors, walls = ([bits * layers for bits in _diagonals(board, letter)] for letter in b"01")
    front, knocks = {0: 1}, defaultdict[int, int](int)
    for moves in range(1, enough):
        near = defaultdict[int, int](int)
        for line, bits in front.items():
            near[line + 1] |= bits | bits << 1
            near[line - 1] |= bits | bits >> 1
        front = {}
        for line, bits in near.items():
            if line >= 0 and moves + last - line < enough:
                if fresh := bits & floors[line]:
                    floors[line] ^= fresh
                    front[line] = fresh
                knocks[line] |= bits
        if last in front:
            return moves
        while moves % 2 and knocks:  # it is day
            line, bits = knocks.popitem()
            if fresh := bits << stride & walls[line]:
                walls[line] ^= fresh
                front[line] = front.get(line, 0) | fresh
    return enough


def _diagonals(board: Board, letter: int) -> list[int]:
    """For each sum of row and column, a bit for each row that has the letter there."""
    rows, cols = board.rows, board.cols
    digits = board.cells.translate(bytes(b"01"[code == letter] for code in range(256)))
    lines = []
    for line in range(rows + cols - 1):
        top, bottom = max(0, line - cols + 1), min(line, rows - 1)
        cells = digits[line + top * (cols - 1) : line + bottom * (cols - 1) + 1 : max(1, cols - 1)]
        lines.append(int(cells[::-1], 2) << top)
    return lines


def _guided(board: Board, enough: int, backend: str | None, memory: int | None) -> int:
    """A* for winding routes, whose estimate is the exact distance with no nights."""
    rows, cols, cells, breaks = board.rows, board.cols, board.cells, board.allowance or 0
    to_goal = [
        WallBreak(board._replace(allowance=count))
        .distances([(rows - 1, cols - 1)], backend, memory, max_moves=enough)
        .cast("B")
        .cast("i")
        for count in range(breaks + 1)
    ]
    least = to_goal[breaks][0]
    stacks: list[list[tuple[int, int, int]]] = [[] for _ in range(least, enough)]
    stacks[0].append((0, breaks, 0))
    seen = [bytearray(rows * cols) for _ in to_goal]
    for stack in stacks:
        while stack:
            cell, left, moves = stack.pop()
            if cell == rows * cols - 1:
                return moves
            if seen[left][cell]:
                continue
            seen[left][cell] = True
            row, col = divmod(cell, cols)
            for down, right in STEPS.values():
                if 0 <= row + down < rows and 0 <= col + right < cols:
                    ahead = cell + down * cols + right
                    wall, rest = cells[ahead] == _WALL, to_goal[left][ahead]
                    arrival = moves + 1 + (wall and moves % 2)
                    if 0 <= rest < enough - arrival and not seen[left - wall][ahead]:
                        stacks[arrival + rest - least].append((ahead, left - wall, arrival))
    return enough
