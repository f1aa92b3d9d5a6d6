# One red and one blue on a large board: the same BFS, kept narrow by a lower bound.
#
# Wherever blue is, a tilt takes red to its lone stop or to one cell short of it. Let red choose,
# and the tilts that it needs alone bound the real game from below. A search that skips each state
# that cannot win within some total keeps every state of every solution that short, in its order,
# so what it finds is the one answer. The total grows until it finds one or skips nothing.

from libc.stdint cimport int64_t, uint32_t, uint64_t

from core.frontier cimport Queue, open_queue, pop, push, reserve, waiting
from core.work cimport SOLVED, UNSOLVABLE, Work, give_back, give_back_since, spend, take_zeros
from marbles.pair cimport PairSearch, search_marble_pairs
from pieces.layout cimport GONE
from pieces.tray cimport Tray


cdef inline int search_bounded(Work* work, PairSearch* pair, int64_t limit) except -1 nogil:
    pair.needs = _count_needs(work, pair.tray)
    cdef int64_t least = pair.needs[pair.red], slack = 0
    cdef int blocks = work.count
    if least == 0:
        return UNSOLVABLE
    while True:
        pair.bound = min(least + slack, limit)
        pair.skipped = False
        if search_marble_pairs(work, pair, pair.bound) == SOLVED:
            return SOLVED
        if pair.bound == limit or not pair.skipped:
            return UNSOLVABLE
        give_back_since(work, blocks)
        if work.states > 4 * pair.tray.layout.size:  # it is wide anyway; more rounds only repeat it
            pair.needs = NULL
            return search_marble_pairs(work, pair, limit)
        slack += 1 + slack // 3


cdef inline uint32_t* _count_needs(Work* work, Tray* tray) except NULL nogil:
    """A BFS back from the holes. It walks each line of floor at most twice for each tilt."""
    cdef uint32_t* needs = <uint32_t*>take_zeros(work, 4 * <uint64_t>tray.layout.size)
    cdef Queue queue
    cdef int cell, move
    open_queue(work, &queue)
    for cell in range(<int>tray.layout.size):
        if tray.layout.cells[cell] == c"O":
            for move in range(4):
                _mark_line(work, tray, needs, &queue, cell, move)
    while waiting(&queue):
        cell = <int>pop(&queue)
        for move in range(4):
            if _may_rest(tray, cell, move):
                _mark_line(work, tray, needs, &queue, cell, move)
        spend(work, 100)
    give_back(work, queue.states)
    return needs


cdef inline bint _may_rest(Tray* tray, int cell, int move) noexcept nogil:
    cdef int stop = tray.stops[move][cell]
    return stop != GONE and (stop == cell or stop == cell + tray.steps[move])


cdef inline int _mark_line(
    Work* work, Tray* tray, uint32_t* needs, Queue* queue, int end, int move
) except -1 nogil:
    """The cells that roll to `end` by `move` need one tilt more than it does."""
    cdef int cols = tray.layout.cols, step = tray.steps[move], cell = end, _
    cdef int row = end // cols, col = end % cols
    cdef int behind[4]
    behind[:] = [row, cols - 1 - col, col, <int>tray.layout.rows - 1 - row]
    for _ in range(behind[move]):
        cell -= step
        if tray.layout.cells[cell] == c"#" or tray.layout.cells[cell] == c"O":
            break
        if needs[cell] == 0:
            needs[cell] = needs[end] + 1
            reserve(work, queue, 1)
            push(queue, cell)
        spend(work, 10)
    return 0
