"""Jupyter asks objects to draw themselves, but drawing is a layer above. It plugs in here."""

from collections.abc import Callable
from typing import Any

draw: Callable[[Any, str | None], str]  # from a puzzle, and its solution or None, to SVG
