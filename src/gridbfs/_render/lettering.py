"""Words as pixels, in the font that comes with Pillow, so that no system font matters."""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from gridbfs._render.accents import ABOVE, BELOW, BESIDE, LETTERS, Letter, Strokes
from gridbfs._render.shapes import Point

_DOTLESS_I = "\N{LATIN SMALL LETTER DOTLESS I}"
_CARON, _APOSTROPHE = "\N{COMBINING CARON}", "\N{COMBINING COMMA ABOVE RIGHT}"
_NO_LETTER = "\uffff"  # no font has it, so it is drawn as a box

# In hundredths of the font's size.
_HEIGHT, _BASELINE, _SIDE = 260, 165, 20  # of a line's mask
_PEN, _STEM, _DOT, _BOLDER = 9, 13, 16, 2.4
_OVERLAP = 13  # of two letters that are joined
_ACCENT_GAP, _ACCENT_PITCH = 13, 21
_UNDER_THE_DOT = 57  # of an i


class _Glyph(NamedTuple):
    letter: Letter
    accents: str = ""
    is_dotless: bool = False


def lacking(text: str) -> list[str]:
    """The letters that are drawn as boxes."""
    return [letter for letter in _letters(text) if _glyph(letter) is None]


@lru_cache(maxsize=64)
def mask_of(text: str, size: int) -> Image.Image:
    """One line, in the middle of a greyscale image."""
    glyphs = [_glyph(letter) or _Glyph(Letter(_NO_LETTER)) for letter in _letters(text)]
    unit, widths = size / 100, [_width(glyph, size) for glyph in glyphs]
    mask = Image.new("L", (ceil(sum(widths) + 2 * _SIDE * unit), ceil(_HEIGHT * unit)))
    left = _SIDE * unit
    for glyph, width in zip(glyphs, widths, strict=True):
        _write(ImageDraw.Draw(mask), glyph, (left, round(_BASELINE * unit)), size)
        left += width
    return mask


@lru_cache(maxsize=32)
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


@lru_cache(maxsize=1024)
def _is_in_font(letter: str) -> bool:
    def pixels(text: str) -> bytes:
        image = Image.new("L", (32, 32))
        ImageDraw.Draw(image).text((4, 4), text, 255, _font(20))
        return image.tobytes()

    return pixels(letter) != pixels(_NO_LETTER)


def _letters(text: str) -> list[str]:
    """Each with the accents that follow it."""
    letters: list[str] = []
    for character in text:
        if letters and unicodedata.category(character).startswith("M"):
            letters[-1] += character
        else:
            letters.append(character)
    return letters


def _glyph(letter: str) -> _Glyph | None:
    parts = unicodedata.normalize("NFD", letter)
    base, accents = parts[0], parts[1:]
    if base in "dlLt":  # these wear their caron at the side
        accents = accents.replace(_CARON, _APOSTROPHE)
    if not all(accent in ABOVE or accent in BELOW or accent in BESIDE for accent in accents):
        return None
    if base == _DOTLESS_I:
        return _Glyph(Letter("i"), accents, is_dotless=True)
    if base in LETTERS:
        return _Glyph(LETTERS[base], accents)
    if not _is_in_font(base):
        return None
    return _Glyph(Letter(base), accents, base in "ij" and any(each in ABOVE for each in accents))


def _width(glyph: _Glyph, size: int) -> float:
    parts, unit = glyph.letter.parts, size / 100
    joined = _font(size).getlength(parts) - _OVERLAP * unit * len(parts[1:])
    room = _PEN * unit if parts == " " or _APOSTROPHE in glyph.accents else 0
    return max(joined, glyph.letter.width * unit) + room + _BOLDER * unit / 2


def _write(pen: ImageDraw.ImageDraw, glyph: _Glyph, at: Point, size: int) -> None:
    (left, baseline), font, unit = at, _font(size), size / 100
    for part in glyph.letter.parts:
        pen.text((left, baseline), part, 255, font, "ls", stroke_width=round(_BOLDER * unit))
        left += font.getlength(part) - _OVERLAP * unit
    if glyph.is_dotless:
        corner = at[0] + _width(glyph, size), baseline - _UNDER_THE_DOT * unit
        pen.rectangle([(at[0], 0), corner], 0)
    _stroke(pen, glyph.letter.strokes, at, unit, _STEM)
    for strokes, (right, up) in _placed_accents(glyph):
        _stroke(pen, strokes, (at[0] + right * unit, baseline - up * unit), unit, _PEN)


def _placed_accents(glyph: _Glyph) -> Iterator[tuple[Strokes, Point]]:
    if not glyph.accents:
        return
    _, top, right, _ = _font(100).getbbox(glyph.letter.parts or "E", anchor="ls")
    height = _UNDER_THE_DOT - _BOLDER if glyph.is_dotless else -top
    middle, over = _width(glyph, 100) / 2, height + _ACCENT_GAP
    for accent in glyph.accents:
        if accent in ABOVE:
            yield ABOVE[accent], (middle, over)
            over += _ACCENT_PITCH
        elif accent in BELOW:
            yield BELOW[accent], (middle, 0)
        else:
            yield BESIDE[accent], (right - _PEN / 2, height)


def _stroke(
    pen: ImageDraw.ImageDraw, strokes: Strokes, at: Point, unit: float, width: float
) -> None:
    for stroke in strokes:
        points = [(at[0] + right * unit, at[1] - up * unit) for right, up in stroke]
        radius = max(0, ((width if len(points) > 1 else _DOT) * unit - 1) / 2)
        pen.line(points, 255, round(width * unit))
        for x, y in points:
            pen.ellipse([(x - radius, y - radius), (x + radius, y + radius)], 255)
