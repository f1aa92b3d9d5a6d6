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
)
from gridbfs._render.timeline import keyframes

_ZOOM = 3
_SHEET_PIXELS = 4_000_000
_GIF_PIXELS = 60_000_000  # in all its frames
_TWEENS = 5


def to_png(picture: Picture) -> bytes:
    """A route is one picture. Moves are a sheet of frames."""
    stage = _Stage(picture)
    most = max(2, _SHEET_PIXELS // (picture.width * picture.height))
    shown = [] if picture.glides else sampled(picture.frames, most)
    images = [stage.frame(frame, frame, 0) for frame in shown] or [stage.backdrop]
    across = min(len(images), ceil(sqrt(1.6 * len(images) * picture.height / picture.width)))
    size = across * picture.width, ceil(len(images) / across) * picture.height
    sheet = Image.new("RGB", size, PAPER)
    for index, image in enumerate(images):
        sheet.paste(image, (index % across * picture.width, index // across * picture.height))
    out = BytesIO()
    sheet.quantize(255, dither=Image.Dither.NONE).save(out, "PNG", optimize=True)
    return out.getvalue()


def to_gif(picture: Picture) -> bytes:
    stage, moments = _Stage(picture), list(_moments(picture))
    kept = sampled(len(moments), max(2, _GIF_PIXELS // (picture.width * picture.height)))
    times = [moments[index][0] for index in kept] + [keyframes(picture)[-1][0]]
    palette = stage.frame(0, 0, 0).quantize(255)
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
        self._stamps = [self._stamp(sprite.shapes) for sprite in picture.sprites]

    @staticmethod
    def _stamp(shapes: Iterable[Shape]) -> Image.Image:
        stamp = Image.new("RGBA", (40 * _ZOOM, 40 * _ZOOM))
        _draw(stamp, shapes, (20, 20))
        return stamp

    def frame(self, before: int, after: int, share: float) -> Image.Image:
        image = self.backdrop.copy()
        for sprite, stamp in zip(self._sprites, self._stamps, strict=True):
            ends = zip(sprite.stops[before], sprite.stops[after], strict=True)
            x, y, scale = (a + (b - a) * share for a, b in ends)
            if half := round(scale * stamp.width / _ZOOM / 2):
                small = stamp.resize((2 * half, 2 * half), Image.Resampling.BOX)
                image.paste(small, (round(x) - half, round(y) - half), small)
        return image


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
