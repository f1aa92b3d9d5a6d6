"""Baekjoon 16933 on large boards, where its rules have 22 million states.

A route is one of wall break, with a wait before each wall that it meets at night. So the wall
break kernel bounds the answer to within one move for each break, and only that gap is searched.
To be somewhere earlier is never worse, so day and night need no states of their own.

Two searches take turns, since each is slow on the ground where the other is quick.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, islice, pairwise, zip_longest

from gridbfs._board.model import Board
from gridbfs._model.solution import Solution
from gridbfs.puzzles.walls import WallBreak

_WALL = ord("1")
_MOST_SWEPT = 50_000  # moves; a longer route is too narrow for bits to pay
_HEAD_START = 25  # turns of the sweep, as the other search must first make its tables
_DIAGONALS_A_TURN, _STATES_A_TURN = 2000, 8000

Search = Iterator[int | None]  # None at the end of each turn, and at last the answer


def fewest_moves(board: Board, backend: str | None, memory: int | None) -> int | None:
    found = WallBreak(board).solve(None, backend, memory)
    if found is None:
        return None
    enough = found.length + _waits(board, found)
    if enough == found.length:
        return enough
    swept = _swept(board, enough) if enough < _MOST_SWEPT else iter(())
    turns = chain.from_iterable(zip_longest(_guided(board, enough, backend, memory), swept))
    return next(filter(None, chain(islice(swept, _HEAD_START), turns)))


def _waits(board: Board, found: Solution) -> int:
    """Every step changes colour, as on a chessboard, so a wait comes where the walls' does."""
    colours = [1, *((row + col) % 2 for row, col in found.broken)]
    return sum(first != second for first, second in pairwise(colours))


def _swept(board: Board, enough: int) -> Search:
    """A BFS for open ground, where few diagonals are live at a time.

    A diagonal is one number, with a bit for each row and count of breaks.
    """
    stride, last = board.rows + 1, board.rows + board.cols - 2
    layers = sum(1 << stride * spent for spent in range((board.allowance or 0) + 1))
    floors, walls = ([bits * layers for bits in _diagonals(board, letter)] for letter in b"01")
    shifts = [stride << power for power in range((board.allowance or 0).bit_length())]
    front, knocks = {0: 1}, defaultdict[int, int](int)
    work = 0
    for moves in range(1, enough):
        if (work := work + len(front)) > _DIAGONALS_A_TURN:
            work = 0
            yield None
        near = defaultdict[int, int](int)
        for line, bits in front.items():
            near[line + 1] |= bits | bits << 1
            near[line - 1] |= bits | bits >> 1
        front = {}
        for line, bits in near.items():
            if line >= 0 and moves + last - line < enough:
                if fresh := bits & floors[line]:
                    front[line] = fresh
                    for shift in shifts:  # to come later with more breaks spent is no use
                        fresh |= fresh << shift
                    floors[line] ^= floors[line] & fresh
                knocks[line] |= bits
        if last in front:
            yield moves
            return
        while moves % 2 and knocks:  # it is day
            line, bits = knocks.popitem()
            if fresh := bits << stride & walls[line]:
                walls[line] ^= fresh
                front[line] = front.get(line, 0) | fresh
    yield enough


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


def _guided(board: Board, enough: int, backend: str | None, memory: int | None) -> Search:
    """A* for winding routes, whose estimate is the exact distance with no nights."""
    rows, cols, cells, breaks = board.rows, board.cols, board.cells, board.allowance or 0
    to_goal = [
        WallBreak(board._replace(allowance=count))
        .distances([(rows - 1, cols - 1)], backend, memory, max_moves=enough)
        .cast("B")
        .cast("i")
        for count in range(breaks + 1)
    ]
    least, goal = to_goal[breaks][0], rows * cols - 1
    stacks: list[list[tuple[int, int, int]]] = [[] for _ in range(least, enough)]
    stacks[0].append((0, breaks, 0))
    seen, steps = [bytearray(rows * cols) for _ in to_goal], _steps(rows, cols)
    work = 0
    for stack in stacks:
        while stack:
            cell, left, moves = stack.pop()
            done, rests = seen[left], to_goal[left]
            if done[cell]:
                continue
            if cell == goal:
                yield moves
                return
            done[cell] = True
            if (work := work + 1) % _STATES_A_TURN == 0:
                yield None
            for step in steps[cell]:
                ahead = cell + step
                if cells[ahead] != _WALL:
                    if not done[ahead] and 0 <= (rest := rests[ahead]) < enough - moves - 1:
                        stacks[moves + 1 + rest - least].append((ahead, left, moves + 1))
                elif 0 <= rests[ahead] < enough - (arrival := moves + 1 + moves % 2):
                    stacks[arrival + rests[ahead] - least].append((ahead, left - 1, arrival))
    yield enough


def _steps(rows: int, cols: int) -> list[list[int]]:
    """For each cell, how far along the cells its neighbours are."""

    def line(vertical: list[int]) -> list[list[int]]:
        return [[-1] * (col > 0) + [1] * (col < cols - 1) + vertical for col in range(cols)]

    if rows == 1:
        return line([])
    return line([cols]) + line([-cols, cols]) * (rows - 2) + line([-cols])
