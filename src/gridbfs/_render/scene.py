"""What there is to draw, in terms that fit every puzzle: figures, cells and frames."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from gridbfs._board.model import Cell, rim_of
from gridbfs._model.drawable import Drawable, drawing_of
from gridbfs._model.interface import Model
from gridbfs._model.play import Position, Turn
from gridbfs._model.protocols import PointToPoint, Weighted
from gridbfs._model.puzzle import Puzzle, model_of
from gridbfs._model.scene_spec import Figure, Route, SceneSpec
from gridbfs._model.solution import Solution
from gridbfs._words import amount, counted, printable

MOST_FRAMES = 300
# The most cells in all frames together, since each frame may call `draw_tile` for every cell.
_MOST_FRAME_CELLS = 1_500_000


class Frame(NamedTuple):
    played: int  # how many moves came before this frame
    position: Position
    changes: Mapping[Cell, Figure]
    status: str


class Scene(NamedTuple):
    rows: int
    cols: int
    spec: SceneSpec
    steps: Sequence[str]  # the moves that were played
    moves: str  # the same, as a string
    frames: Sequence[Frame]  # a long game has only a sample, and a route only the first
    exits: Mapping[int, Cell]  # for each piece that falls, what it falls into
    route: Route | None
    caption: str = ""
    lost: bool = False

    @property
    def is_unplayed(self) -> bool:
        """Whether it is just a board. Every other scene has a caption, such as "No solution"."""
        return not self.caption

    def has_walled_rim(self) -> bool:
        return rim_of(self.spec.cells, self.cols) == {self.spec.wall}

    def route_cells(self) -> Iterator[Cell]:
        cells = self.route.cells if self.route else ()
        return zip(cells[0::2], cells[1::2], strict=True)

    def wall_shares(self, block: int) -> list[list[float]]:
        """Return the fraction of walls in each `block` x `block` square, to draw a large board."""
        shares, cells, wall = [], self.spec.cells, self.spec.wall
        for top in range(0, self.rows, block):
            starts = range(top * self.cols, min(top + block, self.rows) * self.cols, self.cols)
            spans = ((left, min(left + block, self.cols)) for left in range(0, self.cols, block))
            shares.append(
                [
                    sum(cells.count(wall, start + left, start + right) for start in starts)
                    / (len(starts) * (right - left))
                    for left, right in spans
                ]
            )
        return shares


def board_scene(puzzle: Puzzle, caption: str = "") -> Scene:
    model = model_of(puzzle)
    spec = model.scene_spec([])
    frames = _frames(spec, [0], [tuple(cell for _, cell in model.pieces())])
    return Scene(puzzle.rows, puzzle.cols, spec, "", "", frames, {}, None, caption)


def drawable_scene(drawable: Drawable) -> Scene:
    rows, cols, spec, caption = drawing_of(drawable)
    return Scene(rows, cols, spec, "", "", _frames(spec, [0], [()]), {}, None, caption)


def solution_scene(puzzle: Puzzle, found: Solution | None) -> Scene:
    if found is None:
        return board_scene(puzzle, "No solution")
    model = model_of(puzzle)
    scene = _played(model, found.moves, lost=False)
    return scene._replace(caption=f"Solved in {_summary(model, scene)}")


def attempt_scene(puzzle: Puzzle, moves: str) -> Scene:
    model, replay = model_of(puzzle), puzzle.play(moves)
    scene = _played(model, replay.moves, replay.outcome == "lost")
    if scene.lost:
        caption = printable(f"Lost at move {len(scene.steps)} ({scene.steps[-1]}): {replay.reason}")
    elif replay.outcome == "solved":
        caption = f"Solved in {_summary(model, scene)}"
    else:
        caption = f"Not solved after {_summary(model, scene)}"
    if unplayed := len(model.names.parse(moves)) - len(scene.steps):
        caption += f"; {counted(unplayed, 'move')} left unplayed"
    return scene._replace(caption=caption)


def _played(model: Model, moves: str, lost: bool) -> Scene:
    puzzle, steps = model.puzzle, model.names.split(moves)
    if isinstance(model, PointToPoint):
        route = model.route(model.names.join(steps[:-1]) if lost else moves)
        return board_scene(puzzle)._replace(steps=steps, moves=moves, route=route, lost=lost)
    turns = model.turns(steps)
    positions = model.positions(turns)
    cells = min(puzzle.rows * puzzle.cols, 15_000)  # tiles do not change on a larger board
    shown = sampled(len(turns), min(MOST_FRAMES, _MOST_FRAME_CELLS // cells))
    spec = model.scene_spec([turns[played].state for played in shown])
    frames = _frames(spec, shown, [positions[played] for played in shown])
    exits = _exits(turns)
    return Scene(puzzle.rows, puzzle.cols, spec, steps, moves, frames, exits, None, lost=lost)


def _frames(spec: SceneSpec, shown: Sequence[int], positions: Sequence[Position]) -> list[Frame]:
    changes, statuses = spec.changes or [{}] * len(shown), spec.statuses or [""] * len(shown)
    return [Frame(*parts) for parts in zip(shown, positions, changes, statuses, strict=True)]


def _exits(turns: Sequence[Turn]) -> dict[int, Cell]:
    return {piece: cell for turn in turns for piece, cell in enumerate(turn.exits) if cell}


def _summary(model: Model, scene: Scene) -> str:
    parts = [counted(len(scene.steps), "move")]
    if isinstance(model, Weighted):
        parts.append(f"cost {amount(model.cost(scene.moves))}")
    if scene.route and scene.route.remark:
        parts.append(scene.route.remark)
    return ", ".join(parts)


def sampled(count: int, most: int) -> list[int]:
    """Return at most `most` evenly spaced indices below `count`, with the first and the last."""
    if count <= most:
        return list(range(count))
    return [step * (count - 1) // (most - 1) for step in range(most)]
