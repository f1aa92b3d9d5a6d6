"""The few shapes that every picture is made of, and the look of each role."""

from collections.abc import Sequence
from typing import NamedTuple

from gridbfs._board.model import STEPS

Point = tuple[float, float]

PAPER, INK, FAINT = "#ffffff", "#1f2937", "#64748b"
FLOOR, GRID, WALL = "#f6f1e7", "#e6dfd0", "#3b4759"
ROUTE, BROKEN, LOST = "#0d9488", "#f97316", "#dc2626"
_COLOURS = {"red": "#e11d48", "blue": "#2563eb", "coin": "#d99a06"}


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float
    fill: str
    radius: float = 0


class Disc(NamedTuple):
    centre: Point
    radius: float
    fill: str


class Polygon(NamedTuple):
    points: Sequence[Point]
    fill: str


class Line(NamedTuple):
    points: Sequence[Point]
    colour: str
    width: float
    opacity: float = 1


class Label(NamedTuple):
    centre: Point
    text: str
    size: float
    colour: str


class Bitmap(NamedTuple):
    """Each byte indexes `palette`."""

    left: float
    top: float
    pixel: float
    rows: Sequence[bytes]
    palette: bytes


Shape = Box | Disc | Polygon | Line | Label | Bitmap


class Sprite(NamedTuple):
    """Shapes drawn around (0, 0), and their x, y and scale in each frame."""

    shapes: Sequence[Shape]
    stops: Sequence[tuple[float, float, float]]


class Picture(NamedTuple):
    width: int
    height: int
    title: str
    still: Sequence[Shape]
    sprites: Sequence[Sprite]
    frames: int
    glides: bool  # the frames are moments of one walk, and not moves with a pause after each


def colour_of(role: str) -> str:
    return _COLOURS.get(role, ROUTE)


def token(role: str, number: int, at: Point, size: float) -> list[Shape]:
    """A piece or a mark. Each role has its own outline or letter, and not just its own colour."""
    (x, y), colour = at, colour_of(role)
    if role == "hole":
        return [Disc(at, 0.46 * size, "#a8a29e"), Disc(at, 0.39 * size, "#0b0f19")]
    if role == "walker":
        return [Disc(at, 0.3 * size, PAPER), Disc(at, 0.22 * size, INK)]
    if role == "coin":
        face = [Disc(at, 0.42 * size, colour), Disc(at, 0.34 * size, "#fcd34d")]
        return [*face, Label(at, str(number), 0.46 * size, "#713f12")]
    letter = Label(at, role[0].upper(), 0.46 * size, PAPER)
    if role == "blue":
        corners = [
            (x + 0.5 * size * right, y + 0.5 * size * down) for down, right in STEPS.values()
        ]
        return [Polygon([corners[i] for i in (0, 1, 3, 2)], colour), letter]
    if role == "goal":
        return [Box(x - 0.4 * size, y - 0.4 * size, 0.8 * size, 0.8 * size, INK, size / 8), letter]
    return [Disc(at, 0.4 * size, colour), letter]


def cross(at: Point, size: float, colour: str) -> list[Shape]:
    (x, y), arm = at, 0.2 * size
    return [
        Box(x - 0.4 * size, y - 0.4 * size, 0.8 * size, 0.8 * size, colour, size / 8),
        Line([(x - arm, y - arm), (x + arm, y + arm)], PAPER, size / 9),
        Line([(x - arm, y + arm), (x + arm, y - arm)], PAPER, size / 9),
    ]


def arrow(move: str, at: Point, size: float, colour: str) -> Polygon:
    down, right = STEPS[move]
    outline = [(9, 0), (0, 8), (0, 3), (-8, 3), (-8, -3), (0, -3), (0, -8)]  # along, across
    turned = ((a * right - b * down, a * down + b * right) for a, b in outline)
    return Polygon([(at[0] + x * size / 24, at[1] + y * size / 24) for x, y in turned], colour)
