"""The fallback: each search in its plainest form. Read these first, then the kernels in pyx/."""

from gridbfs._backends.python.coins import analyze_coins, hardest_coins, solve_coins
from gridbfs._backends.python.marbles import analyze_marbles, hardest_marbles, solve_marbles
from gridbfs._backends.python.reader import read_cells, read_walls
from gridbfs._backends.python.walls import solve_walls, trace, wall_distances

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
