"""A picture as PNG or GIF, through Pillow. It is smoothed by drawing large and reducing."""

from collections.abc import Iterable, Iterator
from functools import cache
from io import BytesIO
from itertools import pairwise
from math import ceil, sqrt

from PIL import Image, ImageColor, ImageDraw, ImageFont

from gridbfs._render.scene import sampled
from gridbfs._render.shapes import (
    PAPER,
    Bitmap,
    Box,
    Disc,
    Label,
    Line,
    Picture,
    Point,
    Polygon,
    Shape,
    Sprite,
)
from gridbfs._render.timeline import keyframes

_ZOOM = 3
_SHEET_PIXELS = 4_000_000
_GIF_PIXELS = 60_000_000  # in all its frames
_TWEENS = 5
_PALETTE_FRAMES = 8  # a tile that comes later may bring a new colour


def to_png(picture: Picture) -> bytes:
    """A route is one picture. Moves are a sheet of frames."""
    stage = _Stage(picture)
    most = max(2, _SHEET_PIXELS // (picture.width * picture.height))
    shown = [] if picture.glides else sampled(picture.frames, most)
    out = BytesIO()
    sheet = _sheet(picture, stage, shown)
    sheet.quantize(255, dither=Image.Dither.NONE).save(out, "PNG", optimize=True)
    return out.getvalue()


def _sheet(picture: Picture, stage: "_Stage", shown: list[int]) -> Image.Image:
    images = [stage.frame(frame, frame, 0) for frame in shown] or [stage.backdrop]
    across = min(len(images), ceil(sqrt(1.6 * len(images) * picture.height / picture.width)))
    size = across * picture.width, ceil(len(images) / across) * picture.height
    sheet = Image.new("RGB", size, PAPER)
    for index, image in enumerate(images):
        row, col = divmod(index, across)
        sheet.paste(image, (col * picture.width, row * picture.height))
    return sheet


def to_gif(picture: Picture) -> bytes:
    stage, moments = _Stage(picture), list(_moments(picture))
    kept = sampled(len(moments), max(2, _GIF_PIXELS // (picture.width * picture.height)))
    times = [moments[index][0] for index in kept] + [keyframes(picture)[-1][0]]
    palette = _sheet(picture, stage, sampled(picture.frames, _PALETTE_FRAMES)).quantize(255)
    first, *rest = (
        stage.frame(*moments[index][1:]).quantize(palette=palette, dither=Image.Dither.NONE)
        for index in kept
    )
    out, lasting = BytesIO(), [max(20, round(1000 * (b - a))) for a, b in pairwise(times)]
    first.save(out, "GIF", save_all=True, append_images=rest, duration=lasting, loop=0)
    return out.getvalue()


def _moments(picture: Picture) -> Iterator[tuple[float, int, int, float]]:
    """Seconds, the two frames that the sprites are between, and how far on they are."""
    for (began, before), (ended, after) in pairwise(keyframes(picture)):
        tweens = 1 if before == after or picture.glides else _TWEENS
        for tween in range(tweens):
            yield began + (ended - began) * tween / tweens, before, after, tween / tweens


class _Stage:
    def __init__(self, picture: Picture) -> None:
        self._sprites = picture.sprites
        page = Image.new("RGB", (picture.width * _ZOOM, picture.height * _ZOOM), PAPER)
        _draw(page, picture.still, (0, 0))
        self.backdrop = page.reduce(_ZOOM)
        stamps: dict[str, _Stamp] = {}  # many sprites look alike
        for sprite in picture.sprites:
            if repr(sprite.shapes) not in stamps:
                stamps[repr(sprite.shapes)] = _Stamp(sprite)
        self._stamps = [stamps[repr(sprite.shapes)] for sprite in picture.sprites]

    def frame(self, before: int, after: int, share: float) -> Image.Image:
        image = self.backdrop.copy()
        for sprite, stamp in zip(self._sprites, self._stamps, strict=True):
            ends = zip(sprite.stops[before], sprite.stops[after], strict=True)
            x, y, scale = (a if sprite.jumps else a + (b - a) * share for a, b in ends)
            if small := stamp.at_scale(scale):
                corner = round(x) - small.width // 2, round(y) - small.height // 2
                image.paste(small, corner, small)
        return image


class _Stamp:
    """A sprite, drawn once."""

    def __init__(self, sprite: Sprite) -> None:
        across, down = self._reach = sprite.reach
        self._large = Image.new("RGBA", (2 * across * _ZOOM, 2 * down * _ZOOM))
        _draw(self._large, sprite.shapes, sprite.reach)
        self._sized: dict[tuple[int, int], Image.Image] = {}

    def at_scale(self, scale: float) -> Image.Image | None:
        size = 2 * round(scale * self._reach[0]), 2 * round(scale * self._reach[1])
        if all(size) and size not in self._sized:
            self._sized[size] = self._large.resize(size, Image.Resampling.BOX)
        return self._sized.get(size)


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


def _draw(image: Image.Image, shapes: Iterable[Shape], origin: Point) -> None:
    pen = ImageDraw.Draw(image, "RGBA")

    def at(x: float, y: float, offset: float = 0) -> Point:
        return (x + origin[0]) * _ZOOM + offset, (y + origin[1]) * _ZOOM + offset

    for shape in shapes:
        match shape:
            case Box(left, top, width, height, fill, radius):
                corners = [at(left, top), at(left + width, top + height, -1)]
                pen.rounded_rectangle(corners, round(radius * _ZOOM), fill)
            case Disc((x, y), radius, fill):
                pen.ellipse([at(x - radius, y - radius), at(x + radius, y + radius, -1)], fill)
            case Polygon(points, fill):
                pen.polygon([at(*point) for point in points], fill)
            case Line(points, colour, width, opacity):
                mask = Image.new("L", image.size) if opacity < 1 else None
                ink = colour if mask is None else round(255 * opacity)
                line = [at(*point) for point in points]
                ImageDraw.Draw(mask or image).line(line, ink, round(width * _ZOOM), "curve")
                if mask is not None:
                    image.paste(ImageColor.getrgb(colour), mask=mask)
            case Label((x, y), text, size, colour):
                font = _font(round(size * _ZOOM))
                pen.text(at(x, y), text, colour, font, anchor="mm", stroke_width=1)
            case Bitmap(left, top, pixel, rows, palette):
                bitmap = Image.frombytes("P", (len(rows[0]), len(rows)), b"".join(rows))
                bitmap.putpalette(palette)
                scaled = round(bitmap.width * pixel * _ZOOM), round(bitmap.height * pixel * _ZOOM)
                image.paste(
                    bitmap.resize(scaled).convert("RGB"), (round(left * _ZOOM), round(top * _ZOOM))
                )
