"""What there is to draw, in terms that fit every puzzle: roles, cells and positions."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from gridbfs._board.model import STEPS, Cell, find_all
from gridbfs._puzzles.base import Puzzle
from gridbfs._puzzles.play import Position, checked_moves
from gridbfs._words import counted


class Scene(NamedTuple):
    rows: int
    cols: int
    cells: bytes
    roles: Mapping[str, str]  # of the letters
    marks: Sequence[tuple[str, Cell]]  # holes and the like: what stays put and is no wall
    pieces: Sequence[str]  # their roles
    moves: str  # those that were played
    positions: Sequence[Position]  # before each move, and after the last; a route has the first
    route: Sequence[int] | None  # row, col, row, col...: for a puzzle that is drawn as one path
    caption: str
    lost: bool

    @property
    def wall(self) -> int:
        return next(ord(letter) for letter, role in self.roles.items() if role == "wall")

    def role_at(self, row: int, col: int) -> str | None:
        inside = 0 <= row < self.rows and 0 <= col < self.cols
        return self.roles[chr(self.cells[row * self.cols + col])] if inside else None

    def route_cells(self) -> Iterator[Cell]:
        route = self.route or ()
        return zip(route[0::2], route[1::2], strict=True)

    def broken(self) -> list[Cell]:
        cells, cols, wall = self.cells, self.cols, self.wall
        return [(row, col) for row, col in self.route_cells() if cells[row * cols + col] == wall]

    def exit_of(self, cell: Cell, move: str) -> Cell:
        """Where a piece that is gone after `move` went: a hole, or just off the board."""
        (row, col), (down, right) = cell, STEPS[move]
        while self.role_at(row, col) not in ("hole", None):
            row, col = row + down, col + right
        return row, col

    def wall_shares(self, block: int) -> list[list[float]]:
        """For a board that is too large to draw cell by cell: how walled each square is."""
        shares, wall = [], self.wall
        for top in range(0, self.rows, block):
            starts = range(top * self.cols, min(top + block, self.rows) * self.cols, self.cols)
            spans = ((left, min(left + block, self.cols)) for left in range(0, self.cols, block))
            shares.append(
                [
                    sum(self.cells.count(wall, start + left, start + right) for start in starts)
                    / (len(starts) * (right - left))
                    for left, right in spans
                ]
            )
        return shares


def board_scene(puzzle: Puzzle, caption: str = "") -> Scene:
    board, roles, pieces = puzzle._board(), puzzle._legend.roles, puzzle.pieces
    names = [role for role, _ in pieces]
    marks = [
        (role, divmod(cell, board.cols))
        for letter, role in roles.items()
        if role not in ("floor", "wall", *names)
        for cell in find_all(board.cells, ord(letter))
    ]
    start = tuple(cell for _, cell in pieces)
    marks += puzzle._marks()
    return Scene(*board[:3], roles, marks, names, "", [start], None, caption, lost=False)


def solution_scene(puzzle: Puzzle, moves: str | None) -> Scene:
    """`moves` is a shortest solution, or None for a puzzle that has none."""
    if moves is None:
        return board_scene(puzzle, "No solution")
    scene = _played(puzzle, moves, len(moves))
    return scene._replace(caption=f"Solved in {counted(len(moves), 'move')}{_breaks(scene)}")


def attempt_scene(puzzle: Puzzle, moves: str) -> Scene:
    moves = checked_moves(moves)
    replay = puzzle.play(moves)
    played, lost = len(replay.moves), replay.outcome == "lost"
    scene = _played(puzzle, replay.moves, played - lost)
    if lost:
        caption = f"Lost at move {played} ({replay.moves[-1]}): {replay.reason}"
    elif replay.outcome == "solved":
        caption = f"Solved in {counted(played, 'move')}{_breaks(scene)}"
    else:
        caption = f"Not solved after {counted(played, 'move')}{_breaks(scene)}"
    if played < len(moves):
        caption += f"; {counted(len(moves) - played, 'move')} left unplayed"
    return scene._replace(caption=caption, lost=lost)


def _played(puzzle: Puzzle, moves: str, walked: int) -> Scene:
    scene = board_scene(puzzle)._replace(moves=moves)
    if puzzle._is_route:
        return scene._replace(route=puzzle._trace(moves[:walked]).cast("B").cast("i"))
    return scene._replace(positions=puzzle.play(moves).positions)


def _breaks(scene: Scene) -> str:
    return "" if scene.route is None else f", breaking {counted(len(scene.broken()), 'wall')}"


def sampled(count: int, most: int) -> list[int]:
    """At most `most` of range(count), evenly spread, with the first and the last among them."""
    if count <= most:
        return list(range(count))
    return [step * (count - 1) // (most - 1) for step in range(most)]
