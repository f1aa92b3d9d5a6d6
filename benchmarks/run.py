"""Race gridbfs against other solvers, and write the tables and the chart into docs/.

    pip install ".[bench]"
    python benchmarks/run.py [TABLE ...]

It needs g++ and Unix, takes about 45 minutes, and exits 1 if any two answers differ.
"""

import os
import platform
import re
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import bound_races
import chart
import costs
import game_races
import judge_times
import map_races
import packs
import races
import rule_races
import sweeps

DOCS = Path(__file__).resolve().parents[1] / "docs"


def machine() -> str:
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    compiler = subprocess.check_output(["g++", "-dumpfullversion"], text=True).strip()
    libraries = (
        "numba",
        "scipy",
        "pyastar2d",
        "dijkstra3d",
        "tcod",
        "nano-astar",
        "w9-pathfinding",
    )
    return (
        f"{model[1] if model else platform.processor()}, {os.cpu_count()} cores,"
        f" {platform.system()} {platform.machine()}; Python {platform.python_version()},"
        f" g++ {compiler};\n{', '.join(f'{name} {version(name)}' for name in libraries)}."
    )


TABLES = {
    "machine": machine,
    "walls": races.walls,
    "shapes": races.other_shapes,
    "worst-walls": sweeps.walls,
    "pieces": races.pieces,
    "marble-sizes": sweeps.marbles,
    "field": races.distance_field,
    "routes": map_races.routes,
    "small-jobs": map_races.small_jobs,
    "fields": map_races.fields,
    "terrain-methods": map_races.methods,
    "terrain-growth": map_races.growth,
    "game-jobs": game_races.against_tcod,
    "middling-routes": game_races.middling_routes,
    "game-overheads": game_races.overheads,
    "fewest-turns": game_races.fewest_turns,
    "unseen": rule_races.unseen,
    "rules": rule_races.by_hand,
    "gallery": rule_races.gallery,
    "newcomers": rule_races.newcomers,
    "bounds": bound_races.bounds,
    "packs": packs.packs,
    "judge": judge_times.slowest,
    "methods": costs.methods,
    "threads": costs.threads,
    "growth": costs.growth,
    "latency": costs.latency,
}


def main(names: list[str]) -> None:
    if set(names) - set(TABLES):
        sys.exit(f"{__doc__}\nThe tables are {', '.join(TABLES)}.")
    page = DOCS / "performance.md"
    for name in names or TABLES:
        opening, closing = f"<!-- {name} -->", f"<!-- end of {name} -->"
        content, text = TABLES[name](), page.read_text("utf-8")
        before, after = text[: text.index(opening)], text[text.index(closing) :]
        page.write_text(f"{before}{opening}\n\n{content}\n\n{after}", "utf-8")
        if name == "walls":
            chart.draw(races.wall_times, DOCS / "images" / "performance.svg")


if __name__ == "__main__":
    main(sys.argv[1:])
