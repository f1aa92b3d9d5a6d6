"""Every puzzle that has a name on the command line. Each is imported when it is asked for."""

from functools import cache
from importlib import import_module

from gridbfs._model.puzzle import Puzzle

_PLACES = {
    "coins": ("puzzles.coins", "TwoCoins"),
    "walls": ("puzzles.walls", "WallBreak"),
    "marbles": ("puzzles.marbles", "MarbleEscape"),
    "terrain": ("puzzles.terrain", "Terrain"),
    "keys": ("gallery", "KeysAndDoors"),
    "day-night": ("gallery", "DayAndNight"),
    "knight": ("gallery", "KnightJumps"),
    "fire": ("gallery", "FireEscape"),
    "ball": ("gallery", "RollingBall"),
    "tiles": ("gallery", "SlidingTiles"),
    "sokoban": ("gallery", "Sokoban"),
    "rush-hour": ("gallery", "RushHour"),
}
NAMES = tuple(_PLACES)


@cache
def puzzle_named(name: str) -> type[Puzzle]:
    module, attribute = _PLACES[name]
    cls: type[Puzzle] = getattr(import_module(f"gridbfs.{module}"), attribute)
    return cls
