"""Lay a scene out as shapes: the board, what moves on it, the moves as arrows, and a caption."""

import re
import textwrap
from collections.abc import Iterator
from itertools import groupby

from gridbfs._board.model import STEPS, Cell
from gridbfs._render import shapes
from gridbfs._render.scene import Scene, sampled
from gridbfs._render.shapes import Bitmap, Box, Label, Line, Picture, Point, Shape, Sprite
from gridbfs._words import printable

_BOARD = 720  # pixels, at most
_LARGEST_CELL = 36
_SMALLEST_CELL = 6  # below this, the board is drawn as shades of wall
_SMALLEST_TOKEN = 18
_SHADED_SIDE = 240
_SHADES = 6
_MOST_FRAMES = 300
_MOST_BROKEN = 500
_ARROW = 22
_MOST_ARROW_LINES = 6
_TEXT = 14
_LINE = 20


class _Frame:
    """Where the board is on the page."""

    def __init__(self, scene: Scene) -> None:
        side = max(scene.rows, scene.cols)
        self.block = 1 if side * _SMALLEST_CELL <= _BOARD else -(-side // _SHADED_SIDE)
        self.shaded = side * _SMALLEST_CELL > _BOARD
        self.pixel = min(_LARGEST_CELL, _BOARD // -(-side // self.block))  # of one block
        self.cell = self.pixel / self.block
        self.token = max(self.cell, _SMALLEST_TOKEN)
        self.top = margin = 24  # room for a piece that falls off the edge
        self.board_width = -(-scene.cols // self.block) * self.pixel
        self.width = max(280, self.board_width + 2 * margin)
        self.left = (self.width - self.board_width) // 2
        self.bottom = self.top + -(-scene.rows // self.block) * self.pixel + margin

    def centre(self, cell: tuple[float, float]) -> Point:
        return self.left + (cell[1] + 0.5) * self.cell, self.top + (cell[0] + 0.5) * self.cell


def lay_out(scene: Scene, name: str = "") -> Picture:
    frame = _Frame(scene)
    still = [*(_shaded_ground if frame.shaded else _ground)(scene, frame)]
    if scene.route is None:
        shown = sampled(len(scene.positions), _MOST_FRAMES)
        sprites = [_piece(scene, frame, index, shown) for index in range(len(scene.pieces))]
        still += map(_wake, scene.pieces, sprites, [frame] * len(sprites))
    else:
        shown = sampled(len(scene.route) // 2, _MOST_FRAMES)
        stops = [(*frame.centre((scene.route[2 * i], scene.route[2 * i + 1])), 1.0) for i in shown]
        sprites = [Sprite(shapes.token("walker", 1, (0, 0), frame.token), stops)]
        still += _route(scene, frame)
    for role, cell in scene.marks:
        still += shapes.token(role, 1, frame.centre(cell), frame.token)
    if len(shown) == 1 and "walker" in scene.pieces:  # it would hide the mark of the start
        sprites = []
    arrows, cursor, bottom = _arrows(scene, frame, shown)
    title = ": ".join(filter(None, [printable(name), scene.caption]))
    for line in textwrap.wrap(title, int((frame.width - 16) / (0.62 * _TEXT)), max_lines=4):
        colour = shapes.LOST if scene.lost else shapes.INK
        still.append(Label((frame.width / 2, bottom + _LINE / 2), line, _TEXT, colour))
        bottom += _LINE
    page = Box(0, 0, frame.width, bottom + 10 * bool(title), shapes.PAPER, 10)
    still = [page, *still, *arrows]
    glides = scene.route is not None
    return Picture(
        frame.width, int(page.height), title, still, sprites + cursor, len(shown), glides
    )


def _ground(scene: Scene, frame: _Frame) -> Iterator[Shape]:
    left, top, cell = frame.left, frame.top, frame.cell
    width, height = scene.cols * cell, scene.rows * cell
    yield Box(left - 1, top - 1, width + 2, height + 2, shapes.GRID)
    yield Box(left, top, width, height, shapes.FLOOR)
    if cell >= 12:
        yield from (Box(left, top + i * cell, width, 1, shapes.GRID) for i in range(1, scene.rows))
        yield from (Box(left + i * cell, top, 1, height, shapes.GRID) for i in range(1, scene.cols))
    walls = re.compile(re.escape(bytes([scene.wall])) + b"+")
    for row in range(scene.rows):
        for run in walls.finditer(scene.cells[row * scene.cols : (row + 1) * scene.cols]):
            yield Box(
                left + run.start() * cell, top + row * cell, len(run[0]) * cell, cell, shapes.WALL
            )


def _shaded_ground(scene: Scene, frame: _Frame) -> Iterator[Shape]:
    floor, wall = bytes.fromhex(shapes.FLOOR[1:]), bytes.fromhex(shapes.FAINT[1:])
    palette = bytes(
        light + (dark - light) * shade // (_SHADES - 1)
        for shade in range(_SHADES)
        for light, dark in zip(floor, wall, strict=True)
    )
    shares = scene.wall_shares(frame.block)
    rows = [bytes(round(share * (_SHADES - 1)) for share in row) for row in shares]
    yield Bitmap(frame.left, frame.top, frame.pixel, rows, palette)


def _piece(scene: Scene, frame: _Frame, index: int, shown: list[int]) -> Sprite:
    """A piece that drops is small in that frame, and gone after it."""
    role, stops = scene.pieces[index], []
    last: Cell = (0, 0)
    for played, position in enumerate(scene.positions):
        if cell := position[index]:
            last, place, scale = cell, frame.centre(cell), 1.0
            if len(position) == 2 and position[0] == position[1]:  # show both
                place = place[0] + (index - 0.5) * frame.token / 4, place[1]
        elif scale == 1:
            row, col = scene.exit_of(last, scene.moves[played - 1])
            inside = max(-0.8, min(row, scene.rows - 0.2)), max(-0.8, min(col, scene.cols - 0.2))
            place, scale = frame.centre(inside), 0.6
        else:
            scale = 0
        stops.append((*place, scale))
    return Sprite(shapes.token(role, index + 1, (0, 0), frame.token), [stops[i] for i in shown])


def _wake(role: str, sprite: Sprite, frame: _Frame) -> Line:
    points = [(x, y) for x, y, _ in sprite.stops]
    return Line(
        points, shapes.colour_of(role), max(2.5, frame.cell / 7), 0.3 if frame.cell > 15 else 0.7
    )


def _route(scene: Scene, frame: _Frame) -> Iterator[Shape]:
    half = (frame.block - 1) / 2
    blocks = (
        (row - row % frame.block, col - col % frame.block) for row, col in scene.route_cells()
    )
    corners: list[Point] = []
    for (row, col), _ in groupby(blocks):
        x, y = frame.centre((row + half, col + half))
        if len(corners) > 1 and _is_straight(corners[-2], corners[-1], (x, y)):
            corners.pop()
        corners.append((x, y))
    corners = [corners[i] for i in sampled(len(corners), 20_000)]
    yield Line(corners, shapes.ROUTE, max(2.5, frame.cell / 4))
    broken = scene.broken()
    size = frame.token if len(broken) <= 30 else max(frame.cell, 8)
    for index in sampled(len(broken), _MOST_BROKEN):
        yield from shapes.cross(frame.centre(broken[index]), size, shapes.BROKEN)
    if scene.lost:
        (x, y), (down, right) = corners[-1], STEPS[scene.moves[-1]]
        ahead = x + 0.7 * frame.token * right, y + 0.7 * frame.token * down
        yield shapes.arrow(scene.moves[-1], ahead, frame.token, shapes.LOST)


def _is_straight(a: Point, b: Point, c: Point) -> bool:
    in_line = a[0] == b[0] == c[0] or a[1] == b[1] == c[1]
    return in_line and (a < b < c or c < b < a)


def _arrows(scene: Scene, frame: _Frame, shown: list[int]) -> tuple[list[Shape], list[Sprite], int]:
    """The moves in lines under the board, a cursor for them, and where they end."""
    count = len(scene.moves)
    lines = -(-count // ((frame.width - 24) // _ARROW))
    if scene.route is not None or not 0 < lines <= _MOST_ARROW_LINES:
        return [], [], frame.bottom
    across = -(-count // lines)
    left = (frame.width - (across - 1) * _ARROW) / 2
    places = [
        (left + i % across * _ARROW, frame.bottom + 10.0 + i // across * _ARROW)
        for i in range(count)
    ]
    arrows = [
        shapes.arrow(m, at, _ARROW * 0.8, shapes.FAINT)
        for m, at in zip(scene.moves, places, strict=True)
    ]
    ring = [(-10, -10), (10, -10), (10, 10), (-10, 10), (-10, -10)]
    stops = [(*places[max(played - 1, 0)], float(played > 0)) for played in shown]
    cursor = Sprite([Line(ring, shapes.BROKEN, 2)], stops)
    return [*arrows], [cursor], frame.bottom + lines * _ARROW + 6
