"""Accents, and the Latin letters that Pillow's font lacks, as strokes of a pen.

Lengths are in hundredths of the font's size, rightwards and upwards. A lone point is a dot.
"""

from math import cos, radians, sin
from typing import NamedTuple

from gridbfs._render.shapes import Point

Strokes = list[list[Point]]


def _arc(x: float, y: float, across: float, up: float, first: int, last: int) -> list[Point]:
    """Part of an ellipse, between two angles in degrees."""
    angles = (radians(first + (last - first) * step / 16) for step in range(17))
    return [(x + across * cos(angle), y + up * sin(angle)) for angle in angles]


# From just over the middle of the letter's top.
ABOVE: dict[str, Strokes] = {
    "\N{COMBINING GRAVE ACCENT}": [[(4, 0), (-8, 13)]],
    "\N{COMBINING ACUTE ACCENT}": [[(-4, 0), (8, 13)]],
    "\N{COMBINING CIRCUMFLEX ACCENT}": [[(-12, 0), (0, 12), (12, 0)]],
    "\N{COMBINING TILDE}": [_arc(-7, 2, 7, 6, 180, 30) + _arc(7, 8, 7, 6, 210, 360)],
    "\N{COMBINING MACRON}": [[(-13, 3), (13, 3)]],
    "\N{COMBINING BREVE}": [_arc(0, 11, 12, 11, 180, 360)],
    "\N{COMBINING DOT ABOVE}": [[(0, 4)]],
    "\N{COMBINING DIAERESIS}": [[(-11, 4)], [(11, 4)]],
    "\N{COMBINING HOOK ABOVE}": [[*_arc(0, 10, 7, 5, 150, -70), (0, 0)]],
    "\N{COMBINING RING ABOVE}": [_arc(0, 8, 9, 9, 0, 360)],
    "\N{COMBINING DOUBLE ACUTE ACCENT}": [[(-11, 0), (-3, 13)], [(7, 0), (15, 13)]],
    "\N{COMBINING CARON}": [[(-12, 12), (0, 0), (12, 12)]],
}
# From the baseline, under the middle of the letter.
BELOW: dict[str, Strokes] = {
    "\N{COMBINING DOT BELOW}": [[(0, -15)]],
    "\N{COMBINING COMMA BELOW}": [[(2, -12), (-3, -24)]],
    "\N{COMBINING CEDILLA}": [[(1, 0), *_arc(0, -15, 9, 6, 100, -140)]],
    "\N{COMBINING OGONEK}": [[(18, 0), *_arc(16, -13, 8, 7, 140, 310)]],
    "\N{COMBINING MACRON BELOW}": [[(-13, -14), (13, -14)]],
}
# From the letter's top right corner.
BESIDE: dict[str, Strokes] = {
    "\N{COMBINING HORN}": [_arc(-10, 4, 14, 12, -90, 10)],
    "\N{COMBINING COMMA ABOVE RIGHT}": [[(9, -2), (6, -17)]],
}


class Letter(NamedTuple):
    """Letters of the font, set so that they touch, and strokes from the left of their baseline."""

    parts: str
    strokes: Strokes = []
    width: float = 0  # if it is wider than its parts


LETTERS = {
    "Æ": Letter(
        "",
        [
            [(4, 3), (40, 66), (84, 66)],
            [(48, 66), (48, 3), (85, 3)],
            [(16, 23), (48, 23)],
            [(48, 36), (81, 36)],
        ],
        93,
    ),
    "æ": Letter("ae"),
    "Œ": Letter("OE"),
    "œ": Letter("oe"),
    "Ø": Letter("O", [[(10, -1), (62, 71)]]),
    "ø": Letter("o", [[(9, -2), (49, 54)]]),
    "Ł": Letter("L", [[(1, 27), (32, 45)]]),
    "ł": Letter("l", [[(0, 30), (24, 46)]]),
    "Đ": Letter("D", [[(1, 35), (32, 35)]]),
    "Ð": Letter("D", [[(1, 35), (32, 35)]]),
    "đ": Letter("d", [[(30, 63), (60, 63)]]),
    "ð": Letter("o", [_arc(12, 28, 38, 44, 0, 80), [(24, 57), (48, 70)]]),
    "Ħ": Letter("H", [[(1, 54), (68, 54)]]),
    "ħ": Letter("h", [[(0, 63), (30, 63)]]),
    "Þ": Letter("I", [[(12, 54), *_arc(33, 36, 19, 18, 90, -90), (12, 18)]], 60),
    "þ": Letter("p", [[(11.5, 40), (11.5, 69)]]),
    "ß": Letter(
        "", [[(11, 3), *_arc(28, 54, 17, 15, 180, -80), *_arc(31, 21, 20, 18, 90, -115)]], 59
    ),
    "¡": Letter("", [[(13, 48)], [(13, 28), (13, -15)]], 26),
    "¿": Letter("", [[(27, 48)], [(27, 29), *_arc(25, -1, 17, 15, 120, 350)]], 50),
    "€": Letter("C", [[(0, 42), (38, 42)], [(0, 28), (35, 28)]]),
    "\N{MULTIPLICATION SIGN}": Letter("", [[(12, 14), (44, 46)], [(12, 46), (44, 14)]], 56),
    "\N{EN DASH}": Letter("", [[(6, 28), (48, 28)]], 54),
    "\N{EM DASH}": Letter("", [[(6, 28), (86, 28)]], 92),
}
