"""The checks on the arguments of `Problem` that describe the input."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from gridbfs._board.model import MAX_CELLS
from gridbfs._errors import UsageError, UsageTypeError
from gridbfs._judge.formats import MOST_CELLS, SIZE_NAMES, UNLIMITED, Format
from gridbfs._limits import whole_number
from gridbfs._words import listed

_LARGEST_NUMBER = 10**18 - 1


def format_from(
    header: Any, cells: Any, gap: Any, sides: Any, counts: Any, numbers: Any, rim: Any, corners: Any
) -> Format:
    header, words = header_from(header), words_from(cells)
    _check_gap(gap, words)
    allowed = {
        _cell("counts", word, words): _span(f"the count of {word!r}", span, 0, None)
        for word, span in _mapping("counts", counts).items()
    }
    edges = [
        "" if word in (None, "") else _cell(name, word, words)
        for name, word in (("rim", rim), ("corners", corners))
    ]
    if all(edges) and edges[0] != edges[1]:
        raise UsageError("the corners are part of the rim, so they cannot hold another cell")
    shape = _sides(sides, "SIDE" in header.split())
    return Format(header, words, gap, shape, allowed, _numbers(header, numbers), *edges)


def header_from(header: Any) -> str:
    """Return the header with single spaces between its names, and no blank line."""
    if not isinstance(header, str):
        raise UsageTypeError(f"header must be text such as 'ROWS COLS', not {header!r}")
    names = header.split()
    for name in names:
        if not name.isidentifier():
            raise UsageError(f"header holds names, such as ROWS, COLS, SIDE or K, not {name!r}")
        if names.count(name) > 1:
            raise UsageError(f"header names {name} twice")
        if name not in SIZE_NAMES and name.upper() in SIZE_NAMES:
            raise UsageError(f"header spells {name} in capitals, as {name.upper()}")
    if "SIDE" in names and ("ROWS" in names or "COLS" in names):
        raise UsageError("header has SIDE for a square, or else ROWS and COLS, but not both")
    return "\n".join(" ".join(line.split()) for line in header.splitlines() if line.strip())


def words_from(cells: Any) -> list[str]:
    if isinstance(cells, str) and " " in cells.strip():
        raise UsageError(f"a string of cells stands for its letters; give cells={cells.split()}")
    if not isinstance(cells, Iterable) or isinstance(cells, bytes):
        raise UsageTypeError(f"cells must be a list such as ['0', '1'], not {cells!r}")
    words: dict[str, None] = {}
    # A set has no order of its own, and the same seed must give the same boards.
    for cell in sorted(cells, key=str) if isinstance(cells, set | frozenset) else cells:
        word = cell if isinstance(cell, str) else str(whole_number("a cell", cell, -UNLIMITED))
        if word.split() != [word] or not word.isprintable():
            raise UsageError(f"a cell must be visible, with no space in it, not {word!r}")
        words[word] = None
        if len(words) > MOST_CELLS:
            raise UsageError(f"cells may list at most {MOST_CELLS} values; choose a few of them")
    if not words:
        raise UsageError("cells is empty; list what a cell may hold")
    return list(words)


def _check_gap(gap: Any, words: Sequence[str]) -> None:
    if not isinstance(gap, str):
        raise UsageTypeError(f"gap must be text such as ' ', not {gap!r}")
    if not gap.replace("\t", "").isprintable():
        raise UsageError(f"gap must fit on a line, which {gap!r} does not")
    for word in words:
        if not gap and len(word) > 1:
            raise UsageError(f"the cell {word!r} has several letters, so cells need a gap, as ' '")
        if gap.strip() and gap.strip() in word:
            raise UsageError(f"the gap {gap!r} is also in the cell {word!r}")


def _cell(name: str, cell: Any, words: Sequence[str]) -> str:
    if str(cell) not in words:
        raise UsageError(f"{name} names {cell!r}, but the cells are {' '.join(words)}")
    return str(cell)


def _mapping(name: str, value: Any) -> Mapping[Any, Any]:
    if value is not None and not isinstance(value, Mapping):
        raise UsageTypeError(f"{name} must be a dict, not {value!r}")
    return value or {}


def _is_pair(value: Any) -> bool:
    return isinstance(value, tuple | list) and len(value) == 2


def _span(name: str, value: Any, least: int, most: int | None) -> range:
    """Read a number or a pair of inclusive ends. If `most` is None, the second end may be too."""
    if isinstance(value, Iterable) and not _is_pair(value):
        raise UsageTypeError(f"{name} must be a number or a pair (least, greatest), not {value!r}")
    first, last = value if _is_pair(value) else (value, value)
    first = whole_number(name, first, least)
    if last is None and most is None and first < UNLIMITED:
        return range(first, UNLIMITED)
    last = whole_number(f"the upper end of {name}", last, first)
    if last > (most or MAX_CELLS):
        raise UsageError(f"{name} must be at most {most or MAX_CELLS:,}, not {last:,}")
    return range(first, last + 1)


def _sides(sides: Any, is_square: bool) -> tuple[range, range]:
    """Return the legal numbers of rows and of columns."""
    are_apart = _is_pair(sides) and all(map(_is_pair, sides))
    rows, cols = (
        _span("sides", each, 1, MAX_CELLS) for each in (sides if are_apart else [sides] * 2)
    )
    if is_square and rows != cols:
        raise UsageError("the header has SIDE, so the rows and the columns share one range")
    if rows[0] * cols[0] > MAX_CELLS:
        raise UsageError(f"even the smallest of these boards has over {MAX_CELLS:,} cells")
    return rows, cols


def _numbers(header: str, numbers: Any) -> dict[str, range]:
    names = [name for name in header.split() if name not in SIZE_NAMES]
    given = _mapping("numbers", numbers)
    if missing := [name for name in names if name not in given]:
        raise UsageError(
            f"header names {listed(missing)}; the sides are called ROWS, COLS or SIDE, and any "
            f"other number needs its range, as numbers={{{missing[0]!r}: (1, 10)}}"
        )
    if spare := [str(name) for name in given if name not in names]:
        raise UsageError(f"numbers names {listed(spare)}, but the header has no such other number")
    return {name: _span(name, given[name], -_LARGEST_NUMBER, _LARGEST_NUMBER) for name in names}
