"""Tell text, images, rows and arrays apart, and bring each to the forgiving reader."""

from collections.abc import Sequence
from typing import Any

from gridbfs._board.arrays import array_rows
from gridbfs._board.files import decode
from gridbfs._board.images import is_image, read_image
from gridbfs._board.model import MAX_BYTES, Board, Legend, too_large
from gridbfs._board.nested import is_sequence, spell_rows
from gridbfs._board.text import read_one
from gridbfs._errors import BoardError


def read_source(source: Any, legend: Legend) -> Board:
    if is_image(source):
        return read_image(source, legend)
    found = text_or_rows(source)
    if not isinstance(found, str | bytes):
        found = "\n".join(spell_rows(found, legend))
    return read_one(found, legend)


def text_or_rows(source: Any) -> str | bytes | Sequence[Any]:
    """A file's contents, or rows of text as one text, or else rows that come cell by cell."""
    if isinstance(source, bytearray) or (isinstance(source, memoryview) and _is_bytes(source)):
        return bytes(source)
    if isinstance(source, str | bytes):
        return source
    rows: Sequence[Any] = array_rows(source)
    if not is_sequence(rows):
        hint = "; use .read(path) for a file" if hasattr(source, "__fspath__") else ""
        kind = type(source).__name__
        raise BoardError(f"a board is text, a sequence of rows or an array, not {kind}{hint}")
    if not all(isinstance(row, str | bytes) for row in rows):
        return rows
    if sum(map(len, rows)) > MAX_BYTES:
        raise too_large()
    lines = (row if isinstance(row, str) else decode(row) for row in rows)
    return "\n".join(line.rstrip("\r\n") for line in lines)


def _is_bytes(view: memoryview) -> bool:
    return view.ndim == 1 and isinstance(view.obj, bytes | bytearray) and view.itemsize == 1
