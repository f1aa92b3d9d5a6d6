"""Boards that come cell by cell: nested sequences and JSON."""

import re
from collections.abc import Mapping, Sequence, Set
from typing import Any

from gridbfs._board import lines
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
    if isinstance(row, bytes | bytearray | memoryview):
        letters = bytes(row).decode("latin-1")
        if isinstance(row, bytes) or not letters.translate(legend.known):  # else it holds numbers
            row = letters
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
    """`text`, with the JSON list of rows in it, if it has one, written out as a plain board."""
    if "[" not in text:
        return text
    plain = text.replace(lines.INVISIBLE, "").replace("\r\n", "\n").replace("\r", "\n")
    if (opening := _JSON_START.search(plain)) is None:
        return text
    first = plain.index("[", opening.start())
    cells, last = _parse_json(plain, first)
    for number, line in enumerate(plain[last:].split("\n"), _line_at(plain, last)):
        if lines.trimmed(line):
            raise BoardError("there is more after the JSON; expected one list of rows", number)
    rows, above = spell_rows(cells, legend), plain[:first]
    if not any(lines.size_of(lines.trimmed(line), rows[0], legend) for line in above.split("\n")):
        above += f"{len(rows)} {len(rows[0])}\n"  # so that no row above can join these
    return above + "\n".join(rows)


def _line_at(text: str, index: int) -> int:
    return text.count("\n", 0, index) + 1


def _parse_json(text: str, first: int) -> tuple[Any, int]:
    """The value that begins at `first`, and where it ends."""
    import json

    line = _line_at(text, first)
    too_deep = BoardError("the JSON is nested too deeply; a board is a list of rows", line)
    if text.count(",", first) >= MAX_CELLS:
        raise too_large(line)
    if _TOO_DEEP.search(_NOT_A_BRACKET.sub("", text[first:]).partition("]]")[0]):
        raise too_deep
    try:
        return json.JSONDecoder().raw_decode(text, first)
    except json.JSONDecodeError as error:
        raise BoardError(f"not valid JSON: {error.msg}", error.lineno, error.colno) from None
    except ValueError:
        raise BoardError("a number in the JSON is too long", line) from None
    except RecursionError:  # brackets inside strings hid the depth
        raise too_deep from None
