"""Lay a scene out as shapes: the board, what moves on it, the moves, and a caption."""

import textwrap
from collections.abc import Iterator, Sequence

from gridbfs._model.scenery import Shading
from gridbfs._render import shapes
from gridbfs._render.figures import arrow
from gridbfs._render.page import Page, ground
from gridbfs._render.routes import route_shapes, walker_sprite
from gridbfs._render.scene import Scene
from gridbfs._render.shading import LEVELS, colour_of
from gridbfs._render.shapes import Box, Label, Line, Picture, Shape, Sprite
from gridbfs._render.sprites import changing_tiles, piece_sprites, wakes
from gridbfs._words import printable

_ARROW = 22
_MOST_MOVE_LINES = 6
_TEXT = 14
_SMALL_TEXT = 12
_LETTER = 0.62  # a letter's width, for text of height 1
_LINE = 20
_SWATCH = 5


def lay_out(scene: Scene, name: str = "") -> Picture:
    page = Page(scene)
    still = list(ground(scene, page))
    if scene.route is None:
        pieces = piece_sprites(scene, page)
        sprites = [*changing_tiles(scene, page), *(sprite for _, sprite in pieces)]
        still += wakes(pieces, page)
        frames = len(scene.frames)
    else:
        walker = walker_sprite(scene.route, page)
        frames = len(walker.stops)
        sprites = [walker] if frames > 1 else []  # or it would hide the mark of the start
        still += route_shapes(scene, scene.route, page)
    for figure, cell in scene.scenery.marks:
        if figure.outline != "tile":  # tiles are part of the ground
            still += page.draw(figure, page.centre(cell))
    bottom = page.bottom
    if any(frame.status for frame in scene.frames):
        sprites += _statuses(scene, page)
        bottom += _LINE // 2
    if scene.scenery.shading:
        still += _colour_key(scene.scenery.shading, page, bottom - 12)
        bottom += _LINE + 2
    strip, cursor, bottom = _moves(scene, page, bottom)
    title = ": ".join(filter(None, [printable(name), scene.caption]))
    for line in textwrap.wrap(title, int((page.width - 16) / (_LETTER * _TEXT)), max_lines=4):
        colour = shapes.LOST if scene.lost else shapes.INK
        still.append(Label((page.width / 2, bottom + _LINE / 2), line, _TEXT, colour))
        bottom += _LINE
    paper = Box(0, 0, page.width, bottom + (10 if title else 0), shapes.PAPER, 10)
    glides = scene.route is not None
    return Picture(
        page.width,
        int(paper.height),
        title,
        [paper, *still, *strip],
        sprites + cursor,
        frames,
        glides,
    )


def _colour_key(shading: Shading, page: Page, top: int) -> Iterator[Shape]:
    left = (page.width - _SWATCH * LEVELS) // 2
    for level in range(LEVELS):
        yield Box(left + _SWATCH * level, top, _SWATCH, 8, colour_of(shading, level))
    yield Label((page.width / 2, top + 18), shading.key, _SMALL_TEXT, shapes.FAINT)


def _statuses(scene: Scene, page: Page) -> Iterator[Sprite]:
    """A line under the board, with a sprite for each text that it takes."""
    room, at = int((page.width - 16) / (_LETTER * _SMALL_TEXT)), (page.width / 2, page.bottom - 8)
    for status in dict.fromkeys(frame.status for frame in scene.frames if frame.status):
        text = status if len(status) <= room else status[: room - 3] + "..."
        stops = [(*at, float(frame.status == status)) for frame in scene.frames]
        label = Label((0, 0), text, _SMALL_TEXT, shapes.FAINT)
        yield Sprite([label], stops, (page.width // 2, _LINE // 2), jumps=True)


def _moves(scene: Scene, page: Page, top: int) -> tuple[list[Shape], list[Sprite], int]:
    """The moves in lines under the board, a cursor for them, and where they end."""
    if scene.route is not None or not scene.steps:
        return [], [], top
    count, names = len(scene.steps), [printable(name)[:16] for name in set(scene.steps)]
    pitch = max(_ARROW, round(max(map(len, names)) * _LETTER * _SMALL_TEXT) + 10)
    lines = -(-count // ((page.width - 24) // pitch))
    if lines > _MOST_MOVE_LINES:
        return [], [], top
    across = -(-count // lines)
    left = (page.width - (across - 1) * pitch) / 2
    places = [
        (left + (i % across) * pitch, top + 10.0 + (i // across) * _ARROW) for i in range(count)
    ]
    half = pitch // 2 - 1
    ring = [(-half, -10), (half, -10), (half, 10), (-half, 10), (-half, -10)]
    stops = [(*places[max(each.played - 1, 0)], float(each.played > 0)) for each in scene.frames]
    cursor = Sprite([Line(ring, shapes.BROKEN, 2)], stops, (half + 2, 12))
    return list(_move_signs(scene, places)), [cursor], top + lines * _ARROW + 6


def _move_signs(scene: Scene, places: Sequence[shapes.Point]) -> Iterator[Shape]:
    for name, at in zip(scene.steps, places, strict=True):
        if name in scene.scenery.arrows:
            yield arrow(name, at, _ARROW * 0.8, shapes.FAINT)
        else:
            yield Label(at, printable(name)[:16], _SMALL_TEXT, shapes.FAINT)
