"""Marble escape: one red and one blue have their own search, and any other crowd is packed."""

from libc.stdint cimport int64_t, uint8_t, uint64_t

from layout cimport GONE, Layout, find, open_layout
from marbles_bound cimport search_bounded
from marbles_crowd cimport search_crowd
from marbles_masks cimport MOST_SIDE, search_masks
from marbles_pair cimport Duel, search_marble_pairs
from marbles_tray cimport Tray, lay_stops
from work cimport Work, answer, close_work, open_work


cdef enum:  # for `without`, by which tests and benchmarks turn a method off
    PAIR = 1
    MASKS = 2
    BOUND = 4

METHODS = {"pair": PAIR, "masks": MASKS, "bound": BOUND}

cdef enum:
    SMALL_BOARD = 256  # cells; up to here the bound costs more than it saves


def solve_marbles(
    bytes cells not None, int64_t rows, int64_t cols, int64_t limit, uint64_t memory,
    int without=0, list log=None,
):
    cdef const uint8_t[::1] view
    cdef Work work
    cdef Tray tray
    cdef int verdict
    if len(cells) <= SMALL_BOARD:  # taking a memoryview would be a sixth of a judge's board's time
        open_layout(&tray.layout, cells, len(cells), rows, cols)
    else:
        view = cells
        open_layout(&tray.layout, &view[0], view.shape[0], rows, cols)
    open_work(&work, memory)
    try:
        with nogil:
            verdict = solve(&work, &tray, limit, without)
        return answer(&work, verdict, log)
    finally:
        close_work(&work)


cdef int solve(Work* work, Tray* tray, int64_t limit, int without) except -1 nogil:
    cdef Duel duel
    duel.tray, duel.needs = tray, NULL
    duel.red, duel.blue = only(&tray.layout, c"R"), only(&tray.layout, c"B")
    cdef bint is_pair = duel.red != GONE and duel.blue != GONE and not without & PAIR
    if is_pair and max(tray.layout.rows, tray.layout.cols) <= MOST_SIDE and not without & MASKS:
        work.method = "masks"
        return search_masks(work, &tray.layout, duel.red, duel.blue, limit)
    lay_stops(work, tray)
    if not is_pair:
        work.method = "crowd"
        return search_crowd(work, tray, limit)
    if tray.layout.size <= SMALL_BOARD or without & BOUND:
        work.method = "pair"
        return search_marble_pairs(work, &duel, limit)
    work.method = "bound"
    return search_bounded(work, &duel, limit)


cdef inline int only(Layout* layout, uint8_t letter) noexcept nogil:
    """The one cell that holds `letter`; GONE if none does, or several."""
    cdef int cell = find(layout, letter, GONE)
    return cell if cell != GONE and find(layout, letter, cell) == GONE else GONE
