"""Pictures for files and notebooks."""

import os
from collections.abc import Callable
from os.path import splitext

from gridbfs._errors import UsageError, UsageTypeError
from gridbfs._files import write_whole
from gridbfs._model.chart import Chart
from gridbfs._model.play import Replay
from gridbfs._model.puzzle import Puzzle
from gridbfs._model.solution import Solution
from gridbfs._render.picture import lay_out
from gridbfs._render.scene import Scene, attempt_scene, board_scene, chart_scene, solution_scene
from gridbfs._render.shapes import Picture
from gridbfs._render.svg import to_svg


def save(
    thing: Puzzle | Solution | Replay | Chart,
    path: str | os.PathLike[str],
    title: str | None = None,
) -> None:
    """Draw a puzzle, a solution, a replay or a field into an .svg, a .png or a .gif file.

    The last two need Pillow. `title` goes before the caption. It is written whole or not at all.
    """
    if not isinstance(path, str | bytes | os.PathLike):
        raise UsageTypeError(f"save takes a file's path second, not {type(path).__name__}")
    if not isinstance(title, str | None):
        raise UsageTypeError(f"a title is a string, not {type(title).__name__}")
    name = os.fsdecode(path)
    write_whole(name, encoder_for(name)(lay_out(_scene_of(thing), title or "")))


def svg_of(thing: Puzzle | Solution | Replay | Chart) -> str:
    return to_svg(lay_out(_scene_of(thing)))


def _scene_of(thing: object) -> Scene:
    if isinstance(thing, Puzzle):
        return board_scene(thing)
    if isinstance(thing, Solution):
        return solution_scene(thing.puzzle, thing)
    if isinstance(thing, Chart):
        return chart_scene(thing)
    if not isinstance(thing, Replay):
        found = (
            "None, which solve() gives for no solution" if thing is None else type(thing).__name__
        )
        raise UsageTypeError(
            f"a picture is of a puzzle, a solution, a replay or a field, not {found}"
        )
    if thing.puzzle is None:
        raise UsageError("this replay does not know its puzzle; draw puzzle.play(replay.moves)")
    return attempt_scene(thing.puzzle, thing.moves)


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
