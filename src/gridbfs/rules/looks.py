"""How a user says what a tile or a piece looks like. Import `Look` from `gridbfs.rules`."""

from typing import NamedTuple

__all__ = ["Look"]


class Look(NamedTuple):
    """A value for `Rules.looks`. What is left as None is chosen for you."""

    shape: str
    """wall, tile, square, disc, diamond, coin, ring, dot, hole or none."""
    colour: str | None = None
    """#rrggbb, red, orange, yellow, green, teal, blue, purple, pink, brown, grey or black."""
    label: str | None = None
    """Up to three characters."""
    size: tuple[int, int] = (1, 1)
    """For a square: the rows and columns that it covers, down and right from its cell."""
