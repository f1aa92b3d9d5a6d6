"""Pictures for files and notebooks."""

from collections.abc import Callable
from os.path import splitext

from gridbfs._errors import UsageError
from gridbfs._puzzles.base import Puzzle
from gridbfs._render.picture import lay_out
from gridbfs._render.scene import board_scene, solution_scene
from gridbfs._render.shapes import Picture
from gridbfs._render.svg import to_svg


def encoder_for(path: str) -> Callable[[Picture], bytes]:
    suffix = splitext(path)[1].lower()
    if suffix == ".svg":
        return lambda picture: to_svg(picture).encode()
    if suffix not in (".png", ".gif"):
        raise UsageError(f"a picture's name must end in .svg, .png or .gif, not {path!r}")
    try:
        from gridbfs._render import raster
    except ImportError:
        raise UsageError(
            f"a {suffix} picture needs Pillow: install gridbfs with its 'images' extra, or run"
            " 'pip install Pillow'; an .svg picture needs nothing"
        ) from None
    return raster.to_png if suffix == ".png" else raster.to_gif


def notebook_svg(puzzle: Puzzle, moves: str | None) -> str:
    """A bare puzzle, or one with its solution."""
    return to_svg(lay_out(board_scene(puzzle) if moves is None else solution_scene(puzzle, moves)))
