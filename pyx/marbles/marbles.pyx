"""Marble escape: one red and one blue have their own search, and any other crowd is packed."""

from libc.stdint cimport int64_t, uint8_t, uint64_t

from core.graph cimport LOST, WON, Graph, counts_of, explore, graph_of
from core.work cimport UNDECIDED, Work, answer, close_work, give_back_since, open_work
from marbles.crowd cimport (
    BLUE_DROPS, REDS_GONE, Crowd, count_of, crowd_effort, number_tilted, open_crowd, search_crowd,
    tilt, unpack
)
from marbles.small cimport MOST_SIDE, search_small
from marbles.meet cimport search_segments
from marbles.walk cimport LEAST_WALKED_BOARD, MOST_WALKERS
from pieces.hardest cimport find_hardest
from pieces.layout cimport GONE, Layout, find
from pieces.tray cimport Tray, lay_stops, open_tray


cdef enum:  # for `without`, by which tests and benchmarks turn a method off
    SEGMENTS = 1
    SMALL = 2
    MEETING = 4  # the search back from the wins
    WALK = 8

METHODS = {"segments": SEGMENTS, "small": SMALL, "meeting": MEETING, "walk": WALK}

cdef enum:
    SHORT_LIMIT = 10  # moves, as on the judge; it allows about 4,000 states
    SMALL_BOARD = 256  # cells


def solve(
    bytes cells not None, int64_t rows, int64_t cols, int64_t limit, uint64_t memory,
    int without=0, list log=None,
):
    cdef const uint8_t[::1] view
    cdef Work work
    cdef Tray tray
    cdef int verdict, red, blue
    if len(cells) <= SMALL_BOARD:  # taking a memoryview would be a sixth of a judge's board's time
        open_tray(&tray, cells, len(cells), rows, cols)
    else:
        view = cells
        open_tray(&tray, &view[0], view.shape[0], rows, cols)
    open_work(&work, memory)
    try:
        if is_small_pair(&tray.layout, &red, &blue) and not without & SMALL:
            work.method = "small"
            verdict = search_small(&work, &tray.layout, red, blue, limit)
        elif len(cells) <= SMALL_BOARD and limit <= SHORT_LIMIT:  # passing the GIL would cost more
            verdict = decide(&work, &tray, limit, without)
        else:
            with nogil:
                verdict = decide(&work, &tray, limit, without)
        return answer(&work, verdict, log)
    finally:
        close_work(&work)


cdef int decide(Work* work, Tray* tray, int64_t limit, int without) except -1 nogil:
    cdef Layout* layout = &tray.layout
    cdef int red = only(layout, c"R"), blue = only(layout, c"B"), verdict
    cdef bint is_pair = red != GONE and blue != GONE
    if is_worth_walking(layout) and not without & WALK:
        work.method = "walk"
        verdict = search_crowd(work, tray, limit, True)
        if verdict != UNDECIDED:
            return verdict
        give_back_since(work, 0)
    if is_pair and not without & SEGMENTS:
        work.method = "segments"
        return search_segments(work, layout, red, blue, limit, not without & MEETING)
    work.method = "crowd"
    lay_stops(work, tray)
    return search_crowd(work, tray, limit, False)


cdef inline bint is_small_pair(Layout* layout, int* red, int* blue) noexcept:
    """Its search is over in microseconds, so it keeps the GIL."""
    if max(layout.rows, layout.cols) > MOST_SIDE:
        return False
    red[0], blue[0] = only(layout, c"R"), only(layout, c"B")
    return red[0] != GONE and blue[0] != GONE


cdef inline bint is_worth_walking(Layout* layout) noexcept nogil:
    return (
        layout.size >= LEAST_WALKED_BOARD
        and count_of(layout, c"R") + count_of(layout, c"B") <= MOST_WALKERS
    )


cdef inline int only(Layout* layout, uint8_t letter) noexcept nogil:
    """The one cell that holds `letter`; GONE if none does, or several."""
    cdef int cell = find(layout, letter, GONE)
    return cell if cell != GONE and find(layout, letter, cell) == GONE else GONE


def analyze(
    const uint8_t[::1] cells not None, int64_t rows, int64_t cols, uint64_t memory, bint whole
):
    cdef Work work
    cdef Tray tray
    cdef Crowd crowd
    cdef Graph graph = graph_of(&crowd.states, 4)
    crowd.patience = -1  # unless a walk finishes
    open_tray(&tray, &cells[0], cells.shape[0], rows, cols)
    open_work(&work, memory)
    try:
        with nogil:
            if is_worth_walking(&tray.layout):
                open_crowd(&work, &crowd, &tray, True)
                explore(&work, &graph, &crowd, list_tilts, 2 * crowd_effort(&crowd), whole)
            if crowd.patience < 0:
                give_back_since(&work, 0)
                lay_stops(&work, &tray)
                open_crowd(&work, &crowd, &tray, False)
                explore(&work, &graph, &crowd, list_tilts, 2 * crowd_effort(&crowd), whole)
        return counts_of(&work, &graph)
    finally:
        close_work(&work)


cdef int list_tilts(Work* work, void* game, size_t state, int* targets) except -1 nogil:
    cdef Crowd* crowd = <Crowd*>game
    cdef int move, left
    unpack(crowd, state)
    for move in range(4):
        left = BLUE_DROPS if crowd.patience < 0 else tilt(work, crowd, move)
        if left == REDS_GONE or left == BLUE_DROPS:
            targets[move] = WON if left == REDS_GONE else LOST
        else:
            targets[move] = <int>number_tilted(work, crowd, left)
    return 0


def hardest(const uint8_t[::1] cells not None, int64_t rows, int64_t cols, uint64_t memory):
    cdef Work work
    cdef Tray tray
    open_tray(&tray, &cells[0], cells.shape[0], rows, cols)
    open_work(&work, memory)
    try:
        with nogil:
            lay_stops(&work, &tray)
        return find_hardest(&work, &tray, True)
    finally:
        close_work(&work)
