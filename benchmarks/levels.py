"""Seeded boards for the gallery, each with 100,000 states or more to search."""

from collections.abc import Callable
from random import Random

from gridbfs import gallery
from gridbfs.rules import Rules


def scattered(side: int, density: float, letters: str, corners: str = "..") -> list[str]:
    """Walls at random, with `letters` among them and two corners kept clear."""
    rng = Random(side)
    grid = [["#" if rng.random() < density else "." for _ in range(side)] for _ in range(side)]
    for letter in letters:
        grid[int(rng.random() * side)][int(rng.random() * side)] = letter
    for row in range(4):
        grid[row][:4] = grid[~row][-4:] = "...."
    grid[0][0], grid[-1][-1] = corners
    return ["".join(row) for row in grid]


def keys(side: int) -> list[str]:
    """The exit is behind all six doors."""
    rows = scattered(side, 0.2, "abcdef" + "ABCDEF" * (side * side // 500), "0.")
    return [*rows, "#" * (side - 1) + ".", "1ABCDEF".ljust(side, ".")]


def burning(side: int) -> list[str]:
    """The fire starts behind the runner, and the only way out is in the far corner."""
    rows = [f"#{row}#" for row in scattered(side, 0.2, "", "F.")]
    rows[3] = rows[3][:4] + "J" + rows[3][5:]
    return ["#" * (side + 2), *rows, "#" * side + ".#"]


SOKOBAN = ["--.----", "-$-#-$-", "---#--.", ".#-@-#-", "--$----", "-#--$#-", "---.---"]
RUSH_HOUR = ["...D.E.", "..BDIE.", "..B.IK.", "XXJF.K.", "..JF...", "C.JFHHL", "C..GG.L"]

GALLERY: dict[str, Callable[[], Rules]] = {
    "KeysAndDoors": lambda: gallery.KeysAndDoors(keys(80)),
    "DayAndNight": lambda: gallery.DayAndNight(scattered(200, 0.3, ""), breaks=5),
    "KnightJumps": lambda: gallery.KnightJumps(scattered(150, 0.2, ""), jumps=30),
    "FireEscape": lambda: gallery.FireEscape(burning(500)),
    "RollingBall": lambda: gallery.RollingBall(scattered(750, 0.2, ""), start=(2, 2)),
    "SlidingTiles": lambda: gallery.SlidingTiles("867\n254\n301"),
    "Sokoban": lambda: gallery.Sokoban(SOKOBAN),
    "RushHour": lambda: gallery.RushHour(RUSH_HOUR),
}
