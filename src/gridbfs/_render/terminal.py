"""A scene in letters: frames side by side, or one picture of a route."""

import os
import shutil
from typing import TextIO

from gridbfs._board.model import Cell
from gridbfs._render.scene import Scene, sampled

Glyph = tuple[str, str]  # a letter, and the role that colours it
Grid = list[list[Glyph]]

_MOST_SIDE = 100  # cells; a larger board is shrunk
_MOST_FRAMES = 120
_MOST_FRAME_CELLS = 40_000  # in all the frames together
_GAP = "   "
_SHADES = ".:+#"
_ARROWS = {"D": "v", "L": "<", "R": ">", "U": "^"}
_LETTERS = {"floor": ".", "wall": "#", "start": "S", "goal": "G", "walker": "S"}
_STYLES = {  # of 256 colours, so that they look the same on any theme
    "floor": "38;5;249;48;5;254",
    "wall": "38;5;241;48;5;239",
    "hole": "1;38;5;255;48;5;232",
    "red": "1;38;5;231;48;5;160",
    "blue": "1;38;5;231;48;5;26",
    "coin": "1;38;5;232;48;5;220",
    "route": "1;38;5;23;48;5;122",
    "broken": "1;38;5;232;48;5;208",
    "lost": "1;38;5;231;48;5;160",
}
_OTHER_STYLE = "1;38;5;231;48;5;29"


def draw_for(stream: TextIO, scene: Scene) -> str:
    """In colour on a terminal, unless NO_COLOR is set."""
    terminal = stream.isatty()
    colour = terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return draw(scene, shutil.get_terminal_size().columns if terminal else 100, colour)


def draw(scene: Scene, width: int, colour: bool) -> str:
    side = max(10, min(width, _MOST_SIDE))
    fits = scene.cols <= side and scene.rows <= _MOST_SIDE
    block = 1 if fits else -(-max(scene.rows, scene.cols) // (side // 2))
    ground = _ground(scene, block)
    spaced = 2 * len(ground[0]) <= width
    if scene.route is None:
        lines = _side_by_side(_frames(scene, ground, block), width, spaced, colour)
    else:
        lines = [_paint(row, spaced, colour).rstrip() for row in _route(scene, ground, block)]
        lines += ["", "S start   G goal   X broken wall" + "   ! lost here" * scene.lost]
    if block > 1:
        lines.append(
            f"Each letter stands for {block} x {block} cells; {_SHADES} is ever more wall."
        )
    if scene.moves:
        lines.append(f"Moves: {scene.moves[:200]}{'...' * (len(scene.moves) > 200)}")
    return "\n".join([*lines, scene.caption])


def _glyph(scene: Scene, role: str) -> Glyph:
    letters = {name: letter for letter, name in scene.roles.items()} | _LETTERS
    return letters.get(role, role[0].upper()), role


def _ground(scene: Scene, block: int) -> Grid:
    shades = [(shade, "wall" if shade == "#" else "floor") for shade in _SHADES]
    grid = [
        [shades[min(int(share * len(shades)), len(shades) - 1)] for share in row]
        for row in scene.wall_shares(block)
    ]
    for role, cell in scene.marks:
        _put(grid, block, cell, _glyph(scene, role))
    return grid


def _put(grid: Grid, block: int, cell: Cell, glyph: Glyph) -> None:
    grid[cell[0] // block][cell[1] // block] = glyph


def _route(scene: Scene, ground: Grid, block: int) -> Grid:
    end = None
    for end, move in zip(scene.route_cells(), scene.moves + " ", strict=False):
        _put(ground, block, end, (_ARROWS.get(move, "@"), "route"))
    for cell in scene.broken():
        _put(ground, block, cell, ("X", "broken"))
    for role, cell in scene.marks:
        _put(ground, block, cell, _glyph(scene, role))
    if scene.lost and end:
        _put(ground, block, end, ("!", "lost"))
    return ground


def _frames(scene: Scene, ground: Grid, block: int) -> list[tuple[str, Grid]]:
    most = max(2, min(_MOST_FRAMES, _MOST_FRAME_CELLS // (len(ground) * len(ground[0]))))
    frames = []
    for played in sampled(len(scene.positions), most):
        grid, position = [row[:] for row in ground], scene.positions[played]
        for role, cell in zip(scene.pieces, position, strict=True):
            if cell is not None:
                letter, _ = _glyph(scene, role)
                shared = position.count(cell) if len(position) < 10 else 1
                _put(grid, block, cell, (letter if shared == 1 else str(shared), role))
        frames.append((f"{played} {scene.moves[played - 1]}" if played else "start", grid))
    return frames


def _side_by_side(
    frames: list[tuple[str, Grid]], width: int, spaced: bool, colour: bool
) -> list[str]:
    drawn = len(frames[0][1][0]) * (1 + spaced)
    each = max(drawn, *(len(title) for title, _ in frames))
    across = max(1, (width + len(_GAP)) // (each + len(_GAP)))
    lines = []
    for first in range(0, len(frames), across):
        titles, grids = zip(*frames[first : first + across], strict=True)
        lines.append(_GAP.join(title.ljust(each) for title in titles))
        for rows in zip(*grids, strict=True):
            lines.append(
                _GAP.join(_paint(row, spaced, colour) + " " * (each - drawn) for row in rows)
            )
        lines.append("")
    return [line.rstrip() for line in lines]


def _paint(row: list[Glyph], spaced: bool, colour: bool) -> str:
    parts, current = [], None
    for letter, role in row:
        if colour and role != current:
            parts.append(f"\x1b[0;{_STYLES.get(role, _OTHER_STYLE)}m")
            current = role
        parts.append(letter + " " * spaced)
    return "".join(parts) + "\x1b[0m" * colour
