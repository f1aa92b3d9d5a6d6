"""The fewest moves in grid puzzles: two coins, wall break and marble escape.

>>> from gridbfs import WallBreak
>>> WallBreak(["010", "110"], breaks=1).solve().moves
'RRD'
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING
from typing import Any as _Any

from gridbfs._backends import default_backend
from gridbfs._errors import (
    BackendError,
    BoardError,
    GenerationError,
    GridBFSError,
    SearchLimitError,
)
from gridbfs._puzzles import MarbleEscape, TwoCoins, WallBreak
from gridbfs._puzzles import notebook as _notebook
from gridbfs._puzzles.base import Puzzle
from gridbfs._puzzles.pieces import Analysis
from gridbfs._puzzles.play import Replay
from gridbfs._puzzles.solution import Solution
from gridbfs._version import __version__

if TYPE_CHECKING:
    from gridbfs._batch import solve_many
    from gridbfs._compare import Comparison, compare
    from gridbfs._design import generate, generate_many
    from gridbfs._judge.stress import StressReport, stress

__all__ = [
    "Analysis",
    "BackendError",
    "BoardError",
    "Comparison",
    "GenerationError",
    "GridBFSError",
    "MarbleEscape",
    "Puzzle",
    "Replay",
    "SearchLimitError",
    "Solution",
    "StressReport",
    "TwoCoins",
    "WallBreak",
    "__version__",
    "compare",
    "default_backend",
    "generate",
    "generate_many",
    "solve_many",
    "stress",
]

# These are imported on first use, so that start-up stays quick.
_LATE = {
    "Comparison": "_compare",
    "compare": "_compare",
    "generate": "_design",
    "generate_many": "_design",
    "solve_many": "_batch",
    "stress": "_judge.stress",
    "StressReport": "_judge.stress",
}


def _draw(puzzle: Puzzle, moves: str | None) -> str:
    from gridbfs._render.files import notebook_svg

    return notebook_svg(puzzle, moves)


_notebook.draw = _draw


def _publish(value: _Any) -> _Any:
    """Pickles and tracebacks name a class by its module, which must be the public one."""
    if isinstance(value, type):
        value.__module__ = __name__
    return value


for _name in set(__all__) - set(_LATE):
    _publish(globals()[_name])

if not TYPE_CHECKING:  # a type checker that saw this would accept any misspelt name

    def __getattr__(name):
        if name not in _LATE:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = _publish(getattr(_import_module(f"gridbfs.{_LATE[name]}"), name))
        return globals()[name]

    def __dir__():
        return __all__
