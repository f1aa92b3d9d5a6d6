"""The compiled kernels. Their sources are in pyx/."""

from gridbfs._backends.native.analysis import analyze_coins, analyze_marbles
from gridbfs._backends.native.coins import solve_coins
from gridbfs._backends.native.hardest import hardest_coins, hardest_marbles
from gridbfs._backends.native.marbles import solve_marbles
from gridbfs._backends.native.reader import read_cells, read_walls
from gridbfs._backends.native.walls import solve_walls, trace, wall_distances

__all__ = [
    "analyze_coins",
    "analyze_marbles",
    "hardest_coins",
    "hardest_marbles",
    "read_cells",
    "read_walls",
    "solve_coins",
    "solve_marbles",
    "solve_walls",
    "trace",
    "wall_distances",
]
