"""The forgiving reader: text as people bring it, holding one board or several."""

from collections.abc import Iterator
from itertools import chain, pairwise

from gridbfs._board import lines
from gridbfs._board.draft import Draft
from gridbfs._board.files import decode
from gridbfs._board.model import MAX_CELLS, Board, Legend, check_size, too_large
from gridbfs._board.movingai import read_map
from gridbfs._board.nested import expand_json
from gridbfs._errors import BoardError, SeveralBoardsError

_MOST_TITLE_LINES = 20


def read_one(source: str | bytes, legend: Legend) -> Board:
    if len(source) > MAX_CELLS and _count_cells(source, legend) > MAX_CELLS + 100:
        raise too_large()  # the 100 leave room for a size line; Draft has the exact check
    boards = read_all(source, legend)
    board = next(boards)
    try:
        line = next(boards).line
    except StopIteration:
        return board
    except BoardError as error:
        line = error.line
    raise SeveralBoardsError("this belongs to a second board; expected one", line)


def read_all(source: str | bytes, legend: Legend) -> Iterator[Board]:
    """Each board in turn; at least one. A bad board raises when its turn comes."""
    _check_declared_size(source[:100], legend)
    text = source if isinstance(source, str) else decode(source)
    if not text.isascii():
        text = text.translate(lines.PLAIN)
    if legend.numeric and (board := read_map(text, legend)):
        yield board
    else:
        yield from _read_lines(expand_json(text, legend), legend)


def _count_cells(source: str | bytes, legend: Legend) -> int:
    if isinstance(source, str):
        return sum(map(source.count, legend.spellings))
    return sum(source.count(ord(letter)) for letter in legend.spellings)


def _check_declared_size(head: str | bytes, legend: Legend) -> None:
    """Refuse an oversized board by its first line, before the rest is decoded or split."""
    first, newline, _ = (head if isinstance(head, str) else head.decode("latin-1")).partition("\n")
    if newline and (size := lines.size_of(first.strip(), "", legend)):
        check_size(size[0], size[1], 1)


def _read_lines(source: str, legend: Legend) -> Iterator[Board]:
    numbered = enumerate(source.splitlines(), 1)
    filled = ((number, line, text) for number, line in numbered if (text := lines.trimmed(line)))
    draft: Draft | None = None
    strays: list[BoardError] = []  # lines that are no rows: a title, if a size line comes next
    title_lines = 0  # of the first board; a later one has no more, or a damaged board could hide
    for (number, line, text), (_, _, following) in pairwise(chain(filled, [(0, "", "")])):
        if size := lines.size_of(text, following, legend):
            if draft and draft.size is None:
                raise BoardError("a size line below rows that have none", number)
            if draft is None:
                title_lines = len(strays)
            elif len(strays) > title_lines:
                raise strays[0]
            else:
                yield draft.finish()
            draft, strays = Draft(legend, number, size), []
        elif legend.numeric and (end := lines.end_of(text, number)):
            if draft is None:
                raise BoardError(f"the {end[0]} line belongs below the rows", number)
            draft.set_end(*end, number)
        else:
            try:
                row = lines.row_of(text, line, number, legend)
            except BoardError as error:
                strays.append(error)
                if (draft and not draft.is_full) or len(strays) > _MOST_TITLE_LINES:
                    raise strays[0] from None
                continue
            if strays:
                raise strays[0]
            draft = draft or Draft(legend, number)
            draft.add_row(row, number)
    if strays:
        raise strays[0]
    if draft is None:
        raise BoardError("the board is empty")
    yield draft.finish()
