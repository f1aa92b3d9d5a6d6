"""How a puzzle says what it looks like. The renderer knows these words, and no puzzle."""

from collections.abc import Container, Mapping, Sequence
from typing import Literal, NamedTuple

from gridbfs._board.model import STEPS, Cell

Outline = Literal["wall", "tile", "square", "disc", "diamond", "coin", "ring", "dot", "hole"]

INK, TEAL = "#1f2937", "#0d9488"
LARGEST_DRAWN_SIDE = 120  # cells; a larger board is drawn in shades of wall


class Figure(NamedTuple):
    """A piece, or a tile that is not bare floor. Each has its own outline or letter, and not just
    its own colour."""

    outline: Outline
    colour: str  # as #rrggbb
    label: str  # on it, in a picture
    letter: str  # for it, in a terminal
    size: tuple[int, int] = (1, 1)  # the rows and columns that it covers, from its cell


class Shading(NamedTuple):
    """A number for each cell, drawn as a colour. A cell with inf is left bare."""

    values: Sequence[float]  # row after row
    low: float
    high: float
    colours: Sequence[str]  # evenly spaced, from low to high
    key: str  # what the numbers are, and their range
    by_ratio: bool = False  # equal ratios, and not equal differences, look equally far apart


class Scenery(NamedTuple):
    """The board, for a run of frames."""

    cells: bytes  # row after row
    wall: int  # the byte in `cells` that is a wall
    marks: Sequence[tuple[Figure, Cell]]  # what is no wall, and is in every frame
    pieces: Sequence[Figure | None]  # None for one that is not drawn
    changes: Sequence[Mapping[Cell, Figure]] = ()  # for each frame, the tiles that come and go
    statuses: Sequence[str] = ()  # for each frame, words for the rest of the state
    arrows: Container[str] = STEPS  # the moves that mean D, L, R and U, and are drawn as arrows
    shading: Shading | None = None
    is_fenced: bool = False  # its edge stops pieces, as a wall does


class Route(NamedTuple):
    """Steps to neighbouring cells, named as in EIGHT_STEPS, that are best drawn as one line."""

    cells: Sequence[int]  # row, col, row, col...
    crossed: Sequence[Cell]  # the cells on it to mark with a cross
    walker: Figure
    remark: str  # for the caption
    key: str  # what the letters in a terminal mean
