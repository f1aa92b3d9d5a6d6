"""Boards that come cell by cell: nested sequences and JSON."""

import re
from collections.abc import Mapping, Sequence, Set
from typing import Any

from gridbfs._board.model import MAX_CELLS, Legend, check_size, too_large
from gridbfs._errors import BoardError

_DIGITS = bytes.maketrans(b"\0\1", b"01")
_JSON_START = re.compile(r'^[ \t]*\[\s*[\[\]{"]', re.MULTILINE)
_NOT_A_BRACKET = re.compile(r"[^\[\]{]+")
_TOO_DEEP = re.compile(r"\{|.\[\[")


def is_sequence(value: Any) -> bool:
    indexed = hasattr(value, "__len__") and hasattr(value, "__getitem__")
    return indexed and not isinstance(value, Mapping | Set) and getattr(value, "ndim", 1) > 0


def spell_rows(rows: Sequence[Any], legend: Legend) -> list[str]:
    """Each row as a string with one character a cell."""
    if not len(rows):
        raise BoardError("the board is empty: it has no rows")
    spelled: list[str] = []
    for number, row in enumerate(rows):
        if not is_sequence(row):
            raise BoardError(f"row {number} is {type(row).__name__}; a board is a list of rows")
        if not spelled:
            check_size(len(rows), len(row))
        elif len(row) != len(spelled[0]):
            raise BoardError(f"ragged row: row {number} has {len(row)} cells, not {len(rows[0])}")
        spelled.append(_spell_row(row, number, legend))
    return spelled


def _spell_row(row: Any, number: int, legend: Legend) -> str:
    if isinstance(row, bytes):
        row = row.decode("latin-1")
    if legend.numeric and all(map(_is_number, set(map(type, row)))):
        return bytes(map(bool, row)).translate(_DIGITS).decode()
    return "".join(_spell_cell(cell, number, col, legend) for col, cell in enumerate(row))


def _spell_cell(cell: Any, row: int, col: int, legend: Legend) -> str:
    if isinstance(cell, bytes):
        cell = cell.decode("latin-1")
    if isinstance(cell, str) and cell in legend.spellings:
        return cell
    if legend.numeric and _is_number(type(cell)):
        return legend.wall if cell else legend.floor
    found = repr(cell[:20]) if isinstance(cell, str) else f"of type {type(cell).__name__}"
    raise BoardError(f"unknown cell {found} at ({row}, {col}); cells are {legend}")


def _is_number(kind: type) -> bool:
    numeric = hasattr(kind, "__float__") or hasattr(kind, "__complex__")
    return numeric and not hasattr(kind, "__len__")


def expand_json(text: str, legend: Legend) -> str:
    """`text`, with the JSON list of rows in it, if it has one, written out as plain rows."""
    opening = _JSON_START.search(text) if "[" in text else None
    if opening is None:
        return text
    first = text.index("[", opening.start())
    line = text.count("\n", 0, first) + 1
    if text.count(",", first) >= MAX_CELLS:
        raise too_large(line)
    if _TOO_DEEP.search(_NOT_A_BRACKET.sub("", text[first:])):
        raise BoardError("the JSON is nested too deeply; a board is a list of rows", line)

    import json

    try:
        rows, last = json.JSONDecoder().raw_decode(text, first)
    except json.JSONDecodeError as error:
        raise BoardError(f"not valid JSON: {error.msg}", error.lineno, error.colno) from None
    except ValueError:
        raise BoardError("a number in the JSON is too long", line) from None
    return text[:first] + "\n".join([*spell_rows(rows, legend), text[last:]])
