"""Moving AI `.map` files: a four-line header, then a letter of terrain for each cell."""

import re

from gridbfs._board.draft import Draft
from gridbfs._board.forms.lines import trimmed
from gridbfs._board.model import Board, Legend
from gridbfs._errors import BoardError

_HEADER = re.compile(r"type\s+\S+\s+height\s+([0-9]{1,99})\s+width\s+([0-9]{1,99})\s+map[ \t]*")
_OPENING = re.compile(r"[\s\u200b]*(?:```\w*\s*)?(?=type\s+\S+\s+(?:height|width)\s)")
_OPEN_GROUND = b".GS"


def is_map(text: str) -> bool:
    return _OPENING.match(text) is not None


def read_map(text: str, legend: Legend) -> Board | None:
    """The map in `text`, or None if it is not one."""
    opening = _OPENING.match(text)
    if opening is None:
        return None
    header = _HEADER.match(text, opening.end())
    if header is None:
        raise BoardError("a map begins with four lines: type, height, width and map", 1)
    draft = Draft(legend, 1, [int(header[1]), int(header[2])])
    terrain = bytes(legend.letters[byte not in _OPEN_GROUND] for byte in range(256))
    first = len(text[: header.end()].splitlines())
    for number, line in enumerate(text[header.end() :].splitlines(), first):
        if row := trimmed(line):
            draft.add_row(row.encode("ascii", "replace").translate(terrain).decode(), number)
    return draft.finish()
