"""The quick reader: a size line, then rows of the judges' letters, and nothing else."""

import re

from gridbfs._board.bits import pack
from gridbfs._board.model import MAX_CELLS

_SIZE_LINE = re.compile(rb"([1-9][0-9]{0,8}) ([1-9][0-9]{0,8})(?: ([0-9]{1,9}))?(\r?\n)")


def read_cells(source: object, letters: bytes, needed: bytes) -> tuple[int, int, bytes] | None:
    board = _read(source, letters)
    if board and board[3] is None and all(letter in board[2] for letter in needed):
        return board[:3]
    return None


def read_walls(source: object) -> tuple[int, int, bytes, int | None] | None:
    board = _read(source, b"01")
    return board and (board[0], board[1], pack(board[2]), board[3])


def _read(text: object, letters: bytes) -> tuple[int, int, bytes, int | None] | None:
    if type(text) is str and text.isascii() and len(text) <= MAX_CELLS:
        text = text.encode()
    if type(text) is not bytes or not (size := _SIZE_LINE.match(text)):
        return None
    rows, cols, newline = int(size[1]), int(size[2]), size[4]
    if rows * cols > MAX_CELLS:
        return None
    lines = text[size.end() :].removesuffix(newline).split(newline)
    cells = b"".join(lines)
    if len(lines) != rows or set(map(len, lines)) != {cols} or cells.translate(None, letters):
        return None
    return rows, cols, cells, int(size[3]) if size[3] else None
