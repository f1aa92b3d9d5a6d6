"""Marble escape: one red and one blue have their own search, and any other crowd is packed."""

from libc.stdint cimport int64_t, uint8_t, uint64_t

from core.graph cimport LOST, WON, Graph, counts_of, explore, graph_of
from core.work cimport UNDECIDED, Work, answer, close_work, give_back_since, open_work
from marbles.bound cimport search_bounded
from marbles.crowd cimport (
    BLUE_DROPS, REDS_GONE, Crowd, count_of, crowd_effort, number_tilted, open_crowd, search_crowd,
    tilt, unpack
)
from marbles.masks cimport MOST_SIDE, search_masks
from marbles.pair cimport PairSearch, search_marble_pairs
from marbles.walk cimport LEAST_WALKED_BOARD, MOST_WALKERS
from pieces.hardest cimport find_hardest
from pieces.layout cimport GONE, Layout, find
from pieces.tray cimport Tray, lay_stops, open_tray


cdef enum:  # for `without`, by which tests and benchmarks turn a method off
    PAIR = 1
    MASKS = 2
    BOUND = 4
    WALK = 8

METHODS = {"pair": PAIR, "masks": MASKS, "bound": BOUND, "walk": WALK}

cdef enum:
    SHORT_LIMIT = 10  # moves, as on the judge; it allows about 4,000 states
    SMALL_BOARD = 256  # cells; up to here the bound costs more than it saves


def solve(
    bytes cells not None, int64_t rows, int64_t cols, int64_t limit, uint64_t memory,
    int without=0, list log=None,
):
    cdef const uint8_t[::1] view
    cdef Work work
    cdef Tray tray
    cdef int verdict
    if len(cells) <= SMALL_BOARD:  # taking a memoryview would be a sixth of a judge's board's time
        open_tray(&tray, cells, len(cells), rows, cols)
    else:
        view = cells
        open_tray(&tray, &view[0], view.shape[0], rows, cols)
    open_work(&work, memory)
    try:
        if len(cells) <= SMALL_BOARD and limit <= SHORT_LIMIT:  # passing the GIL would cost more
            verdict = decide(&work, &tray, limit, without)
        else:
            with nogil:
                verdict = decide(&work, &tray, limit, without)
        return answer(&work, verdict, log)
    finally:
        close_work(&work)


cdef int decide(Work* work, Tray* tray, int64_t limit, int without) except -1 nogil:
    cdef PairSearch pair
    cdef int verdict
    pair.tray, pair.needs = tray, NULL
    pair.red, pair.blue = only(&tray.layout, c"R"), only(&tray.layout, c"B")
    cdef bint is_pair = pair.red != GONE and pair.blue != GONE and not without & PAIR
    if is_pair and max(tray.layout.rows, tray.layout.cols) <= MOST_SIDE and not without & MASKS:
        work.method = "masks"
        return search_masks(work, &tray.layout, pair.red, pair.blue, limit)
    if is_worth_walking(&tray.layout) and not without & WALK:
        work.method = "walk"
        verdict = search_crowd(work, tray, limit, True)
        if verdict != UNDECIDED:
            return verdict
        give_back_since(work, 0)
    lay_stops(work, tray)
    if not is_pair:
        work.method = "crowd"
        return search_crowd(work, tray, limit, False)
    if tray.layout.size <= SMALL_BOARD or without & BOUND:
        work.method = "pair"
        return search_marble_pairs(work, &pair, limit)
    work.method = "bound"
    return search_bounded(work, &pair, limit)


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
