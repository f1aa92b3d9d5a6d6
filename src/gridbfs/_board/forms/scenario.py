"""Moving AI `.scen` files: a line for each route, with x before y."""

import re
from collections.abc import Iterator

from gridbfs._board.files import decode
from gridbfs._board.forms.lines import normalized, split_lines
from gridbfs._board.model import Cell
from gridbfs._errors import BoardError

_VERSION = re.compile(r"version\s+\S+", re.IGNORECASE)
_FIELDS = "bucket, map, width, height, start x and y, goal x and y, and length"
_WHOLE = re.compile(r"[0-9]{1,18}")


def read_scenario(data: bytes, rows: int, cols: int) -> Iterator[tuple[int, Cell, Cell]]:
    """The line number, the start and the goal of each route, for a map of this size."""
    lines = [line for line in split_lines(normalized(decode(data))) if line.text]
    if not lines:
        raise BoardError("the scenario is empty")
    for line in lines:
        if _VERSION.fullmatch(line.text):
            continue
        words = line.text.split()  # the map's name may have spaces, so count from the end
        if len(words) < 9 or not all(map(_WHOLE.fullmatch, words[-7:-1])):
            raise BoardError(f"a scenario's line has nine fields: {_FIELDS}", line.number)
        width, height, left, top, col, row = map(int, words[-7:-1])
        if (height, width) != (rows, cols):
            cause = f"this is for a map {width} wide and {height} high, not {cols} and {rows}"
            raise BoardError(cause, line.number)
        yield line.number, (top, left), (row, col)
