"""Where the board is on the page, and its ground: floor, walls and tiles."""

import re
from collections.abc import Iterator

from gridbfs._model.scenery import LARGEST_DRAWN_SIDE, Figure
from gridbfs._render import shapes
from gridbfs._render.figures import channels, draw_figure, mixed
from gridbfs._render.scene import Scene
from gridbfs._render.shapes import Bitmap, Box, Point, Shape

_BOARD = 720  # pixels, at most
_LARGEST_CELL = 36
_SMALLEST_TOKEN = 18
_SMALLEST_RULED_CELL = 12
_SHADED_SIDE = 240
_SHADES = 6
_MARGIN = 24  # room for a piece that falls off the edge


class Page:
    def __init__(self, scene: Scene) -> None:
        side = max(scene.rows, scene.cols)
        self.shaded = side > LARGEST_DRAWN_SIDE
        self.block = -(-side // _SHADED_SIDE)  # cells that are drawn as one, along each side
        self.pixel = min(_LARGEST_CELL, _BOARD // -(-side // self.block))  # of one block
        self.cell = self.pixel / self.block
        self.token = max(self.cell, _SMALLEST_TOKEN)
        self.top = _MARGIN
        board_width = -(-scene.cols // self.block) * self.pixel
        self.width = max(280, board_width + 2 * _MARGIN)
        self.left = (self.width - board_width) // 2
        self.bottom = self.top + -(-scene.rows // self.block) * self.pixel + _MARGIN

    def centre(self, cell: tuple[float, float]) -> Point:
        return self.left + (cell[1] + 0.5) * self.cell, self.top + (cell[0] + 0.5) * self.cell

    def draw(self, figure: Figure, at: Point) -> list[Shape]:
        return draw_figure(figure, at, self.token if self.shaded else self.cell, self.token)


def ground(scene: Scene, page: Page) -> Iterator[Shape]:
    yield from (_shades if page.shaded else _floor_and_walls)(scene, page)
    for figure, cell in scene.scenery.marks:
        if figure.outline == "tile":
            yield from page.draw(figure, page.centre(cell))


def _floor_and_walls(scene: Scene, page: Page) -> Iterator[Shape]:
    left, top, cell = page.left, page.top, page.cell
    width, height = scene.cols * cell, scene.rows * cell
    yield Box(left - 1, top - 1, width + 2, height + 2, shapes.GRID)
    yield Box(left, top, width, height, shapes.FLOOR)
    if cell >= _SMALLEST_RULED_CELL:
        yield from (Box(left, top + i * cell, width, 1, shapes.GRID) for i in range(1, scene.rows))
        yield from (Box(left + i * cell, top, 1, height, shapes.GRID) for i in range(1, scene.cols))
    walls = re.compile(re.escape(bytes([scene.scenery.wall])) + b"+")
    for row in range(scene.rows):
        for run in walls.finditer(scene.scenery.cells[row * scene.cols : (row + 1) * scene.cols]):
            yield Box(
                left + run.start() * cell, top + row * cell, len(run[0]) * cell, cell, shapes.WALL
            )


def _shades(scene: Scene, page: Page) -> Iterator[Shape]:
    colours = (mixed(shapes.FLOOR, shapes.FAINT, shade / (_SHADES - 1)) for shade in range(_SHADES))
    shares = scene.wall_shares(page.block)
    rows = [bytes(round(share * (_SHADES - 1)) for share in row) for row in shares]
    yield Bitmap(page.left, page.top, page.pixel, rows, b"".join(map(channels, colours)))
