"""Work out the arguments of a `Problem` from one sample input, and say what was assumed."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import permutations, product
from statistics import mode
from typing import Any, NamedTuple

from gridbfs._board.rows import check_widths
from gridbfs._errors import BoardError, UsageError, UsageTypeError
from gridbfs._judge.arguments import header_from, words_from
from gridbfs._judge.formats import MANY_VALUES, SIZE_NAMES, Line, is_number, lines_of, numbers_in
from gridbfs._words import counted, listed

OVERRIDES = ("header", "cells", "gap", "sides", "counts", "numbers", "rim", "corners")

_GAPS = {"": "Nothing", " ": "A space", ",": "A comma"}
_OTHER_NAMES = "KLMNPQRT"
_MOST_ON_SEVERAL_LINES = 4  # a longer run of numbers is more likely to be rows than a header
_GROWTH, _LEAST_GREATEST_SIDE = 4, 10


class _Reading(NamedTuple):
    """One way to read the sample."""

    header: str
    gap: str
    values: dict[str, int]  # the header's numbers, by name
    rows: list[list[str]]

    @property
    def size(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0])


def inferred(sample: Any, overrides: Mapping[str, Any]) -> tuple[dict[str, Any], list[str]]:
    """Return the arguments, other than `answer`, and a sentence for each one that was assumed."""
    if not isinstance(sample, str | bytes):
        raise UsageTypeError(f"the sample must be an input's text, not {type(sample).__name__}")
    if unknown := [name for name in overrides if name not in OVERRIDES]:
        raise UsageTypeError(f"like() cannot override {unknown[0]!r}; it takes {listed(OVERRIDES)}")
    lines = lines_of(sample)
    _check_is_an_input(lines)
    reading = _only_reading(lines, overrides)
    arguments, assumptions = dict(overrides), []
    for name, value, sentence in _guesses(reading, overrides):
        if name not in overrides:
            arguments[name] = value
            assumptions.append(sentence)
        elif name == "counts" and overrides[name] and isinstance(overrides[name], Mapping):
            arguments[name] = {**value, **overrides[name]}
            assumptions.append(sentence)
    given = overrides.get("numbers") or {}
    if isinstance(given, Mapping):  # anything else is left for `Problem` to refuse
        arguments["numbers"] = dict(given)
        for name, value in reading.values.items():
            if name not in (*SIZE_NAMES, *given):
                _check_is_no_side(name, reading)
                least, most = arguments["numbers"][name] = min(1, value), max(3, 2 * value)
                assumptions.append(f"{name} is from {least} to {most}.")
    return arguments, assumptions


def _check_is_an_input(lines: list[Line]) -> None:
    """Refuse what could pass for rows of letters, but is a program or a function's argument."""
    text = "".join(text for _, text in lines)
    if "\0" in text:
        raise BoardError("the sample is not text; give a sample input, and not a program")
    if re.match(r"""\s*(Input:\s*)?(\w+\s*=\s*)?\[\s*(\[[^][]*,|["'])""", text):
        raise BoardError(
            "the sample is a list, and not a program's input; write each row on a line of its own, "
            'or see "Test a LeetCode function" in the guide for learners'
        )


def _check_is_no_side(name: str, reading: _Reading) -> None:
    """Refuse a header such as "N M", whose numbers would vary apart from the board's size."""
    values = reading.values
    for side, length in zip(("ROWS", "COLS"), reading.size, strict=True):
        if values[name] == length and not values.keys() & {side, "SIDE"}:
            raise UsageError(
                f"{name} in the header looks like a side, and those are called ROWS, COLS or SIDE; "
                "if it is another number, give its range in numbers"
            )


def _guesses(reading: _Reading, overrides: Mapping[str, Any]) -> Iterator[tuple[str, Any, str]]:
    """Yield the name, the value and the description of each argument that the sample suggests."""
    header, gap, _, rows = reading
    described = ", then ".join(header.splitlines())
    yield "header", header, f"The header is {described}." if header else "There is no header."
    yield "gap", gap, f"{_GAPS.get(gap, repr(gap))} stands between the cells."
    tally = Counter(word for row in rows for word in row)
    cells = [word for word, _ in tally.most_common()]
    if all(map(is_number, cells)):
        # A sample of amounts seldom shows the least amount.
        if len(cells) >= MANY_VALUES and min(map(int, cells)) > 1:
            cells.append("1")
        cells.sort(key=int)
    yield "cells", cells, f"The cells are {' '.join(cells)}."
    cells = words_from(overrides.get("cells", cells))
    given = overrides.get("counts")
    letters = [word for word in cells if not (isinstance(given, Mapping) and word in given)]
    if singles := [word for word in letters if tally[word] == 1 and not is_number(word)]:
        each = listed([f"one {word}" for word in singles])
        yield "counts", dict.fromkeys(singles, 1), f"A board has exactly {each}."
    edge = {*rows[0], *rows[-1], *(row[end] for row in rows for end in (0, -1))}
    rim = rows[0][0] if len(edge) == 1 and len(tally) > 1 else None
    if rim in cells:
        yield "rim", rim, f"A board has a rim of {rim}."
    least = 1 if overrides.get("rim", rim) in (None, "") else 3
    yield "sides", *_sides(reading, least)


def _sides(reading: _Reading, least: int) -> tuple[Any, str]:
    """A side that the header does not give is fixed, since a program may not look for it."""
    height, width = reading.size
    most = max(_LEAST_GREATEST_SIDE, _GROWTH * max(height, width))
    if "SIDE" in reading.values or {"ROWS", "COLS"} <= reading.values.keys():
        return (least, most), f"Each side is from {least} to {most}."
    spans, parts = [], []
    for name, side, noun in (("ROWS", height, "row"), ("COLS", width, "column")):
        varies = name in reading.values
        spans.append((least, most) if varies else (side, side))
        parts.append(f"from {least} to {most} {noun}s" if varies else counted(side, noun))
    return tuple(spans), f"A board has {listed(parts)}."


def _only_reading(lines: list[Line], overrides: Mapping[str, Any]) -> _Reading:
    gaps = [overrides["gap"]] if isinstance(overrides.get("gap"), str) else list(_GAPS)
    if any(len(word) > 1 for word in words_from(overrides.get("cells", "0"))):
        gaps = [gap for gap in gaps if gap] or gaps
    if "header" in overrides:
        readings = list(_readings_with(header_from(overrides["header"]), lines, gaps))
    else:
        readings = list(_readings(lines, gaps)) or list(_readings_with("", lines, gaps))
    if not readings:
        _check_widths(lines)
        raise BoardError(_why_unreadable(overrides))
    if len(headers := list(dict.fromkeys(reading.header for reading in readings))) > 1:
        choices = listed([repr(header) for header in headers[:6]], "or")
        raise UsageError(f"the sample leaves the header open; give header as {choices}")
    widest = max(readings, key=lambda reading: reading.size)
    if widest.size[1] == 1 and len(gaps) > 1:
        raise UsageError(
            "the sample has one column, so it leaves the gap open; give gap as '' or ' '"
        )
    return widest


def _check_widths(lines: list[Line]) -> None:
    """Refuse a ragged sample. Its rows begin at the first line that has the commonest width."""
    for split in (str.split, str.strip):
        rows = [split(text) for _, text in lines]
        widths = [len(row) for row in rows]
        if (usual := mode(reversed(widths[1:] or widths))) > 1 and widths.count(usual) > 1:
            first = max(1, widths.index(usual))
            hint = "; a sample is the input of one board, with nothing after it"
            check_widths(rows[first:], usual, [number for number, _ in lines[first:]], hint)
            return


def _why_unreadable(overrides: Mapping[str, Any]) -> str:
    if "header" in overrides:
        return (
            f"the sample's rows do not have the size that the header {overrides['header']!r} gives"
        )
    return (
        "the sample must be a few numbers that give the size, and then the rows of one board, with "
        "nothing after them"
    )


def _rows_in(lines: Sequence[Line], gap: str) -> list[list[str]] | None:
    """Split the lines into cells, or return None unless that gives a rectangle."""
    texts = [text.strip() for _, text in lines]
    if gap.strip():
        rows = [[word.strip() for word in text.split(gap.strip())] for text in texts]
    else:
        rows = [text.split() if gap else list(text) for text in texts]
    are_words = all(word.split() == [word] for row in rows for word in row)
    return rows if are_words and len({*map(len, rows)}) == 1 else None


def _readings_with(header: str, lines: list[Line], gaps: Sequence[str]) -> Iterator[_Reading]:
    """Yield each reading of the sample that has this header."""
    heads, values = header.splitlines(), dict[str, int]()
    for head, line in zip(heads, lines, strict=False):
        values.update(zip(head.split(), numbers_in(line, head, signed=True), strict=True))
    for gap in gaps:
        if rows := _rows_in(lines[len(heads) :], gap):
            height, width = len(rows), len(rows[0])
            sizes = ("ROWS", height), ("COLS", width), ("SIDE", height), ("SIDE", width)
            # Rows such as 0110 are not one column of numbers, unless the header says so.
            is_split = width > 1 or not gap or values.keys() & {"COLS", "SIDE"}
            if is_split and all(values.get(name, side) == side for name, side in sizes):
                yield _Reading(header, gap, values, rows)


def _readings(lines: list[Line], gaps: Sequence[str]) -> Iterator[_Reading]:
    """Yield each reading in which the first lines give both sides or, failing that, the rows.

    The largest board wins, since a row can pass for a line of the header, or for a single cell.
    """
    both = [*_headers(lines, ("ROWS", "COLS")), *_headers(lines, ("SIDE",))]
    for headers in (both, _headers(lines[:1], ("ROWS",))):
        if found := [each for header in headers for each in _readings_with(header, lines, gaps)]:
            largest = max(reading.size for reading in found)
            yield from (reading for reading in found if reading.size == largest)
            return


def _headers(lines: list[Line], sizes: Sequence[str]) -> Iterator[str]:
    """Yield each way to put the sizes, side by side, among the numbers on some first lines."""
    heads: list[list[str]] = []
    for _, text in lines:
        heads.append(text.split())
        words = [word for head in heads for word in head]
        most = _MOST_ON_SEVERAL_LINES if heads[1:] else len(_OTHER_NAMES)
        if len(words) > most or not all(map(_is_plain_number, words)):
            return
        for first, order in product(range(len(words) - len(sizes) + 1), permutations(sizes)):
            named, others = dict(enumerate(order, first)), iter(_OTHER_NAMES)
            names = iter([named.get(place) or next(others) for place in range(len(words))])
            yield "\n".join(" ".join([next(names) for _ in head]) for head in heads)


def _is_plain_number(word: str) -> bool:
    return is_number(word) and str(int(word)) == word
