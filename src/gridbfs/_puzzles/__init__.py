"""The puzzles, by the names that the command line knows them by."""

from gridbfs._puzzles.base import Puzzle
from gridbfs._puzzles.coins import TwoCoins
from gridbfs._puzzles.marbles import MarbleEscape
from gridbfs._puzzles.walls import WallBreak

__all__ = ["PUZZLES", "MarbleEscape", "Puzzle", "TwoCoins", "WallBreak"]

PUZZLES: dict[str, type[Puzzle]] = {
    "coins": TwoCoins,
    "walls": WallBreak,
    "marbles": MarbleEscape,
}
