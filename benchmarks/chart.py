"""The wall races as a dot chart."""

from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

MARKERS = {
    "native": ("o", "#0d9488"),
    "fallback": ("o", "#99f6e4"),
    "C++": ("s", "#1f2937"),
    "Numba": ("^", "#2563eb"),
    "SciPy": ("v", "#f97316"),
    "pyastar2d": ("D", "#e11d48"),
    "dijkstra3d": ("P", "#7c3aed"),
    "tcod": ("X", "#a16207"),
}


def draw(seconds: dict[str, dict[str, float]], path: Path) -> None:
    figure = Figure(figsize=(8, 7), layout="constrained")
    axes = figure.subplots()
    for solver, (marker, colour) in MARKERS.items():
        runs = [
            (best[solver] * 1e3, y) for y, best in enumerate(seconds.values()) if solver in best
        ]
        label = f"gridbfs {solver}" if solver in ("native", "fallback") else solver
        axes.scatter(*zip(*runs, strict=True), marker=marker, color=colour, label=label, zorder=2)
    axes.set_yticks(range(len(seconds)), list(seconds))
    axes.set(xscale="log", title="Wall break, 1000x1000", xlabel="milliseconds (left is quicker)")
    axes.xaxis.set_major_formatter("{x:,g}")
    axes.invert_yaxis()
    axes.grid(color="#e5e7eb")
    figure.legend(loc="outside lower center", ncols=4, frameon=False)
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "gridbfs"}):
        figure.savefig(path, metadata={"Date": None})
