# One red and one blue, the base method: a BFS over pairs of cells, by the stop tables.
#
# After a tilt, the same tilt changes nothing, and the opposite one ends as it would have without
# the first. So a state carries the two moves still worth trying: `red << 32 | blue << 4 | moves`.

from libc.stdint cimport int64_t, uint32_t, uint64_t

from core.frontier cimport Queue, waiting
from core.search cimport EVERY_MOVE, WINS, across, search
from core.words cimport lowest_bit
from core.work cimport Work
from marbles.pair_set cimport PairSet, add_pair, expect_pair, open_pairs
from pieces.layout cimport GONE
from pieces.tray cimport Tray


cdef enum:
    LOOK_AHEAD = 16  # states

cdef struct PairSearch:
    Tray* tray
    int red, blue
    PairSet seen
    const uint32_t* needs  # NULL, or the fewest tilts that could sink red from each cell; 0: never
    int64_t bound  # with `needs`, skip each state that cannot win within this many tilts
    bint skipped  # whether a larger bound would have let more states in


cdef inline int search_marble_pairs(Work* work, PairSearch* pair, int64_t limit) except -1 nogil:
    open_pairs(work, &pair.seen, pair.tray.layout.size)
    add_pair(work, &pair.seen, pair.red, pair.blue)
    return search(work, pair, _expand, _state(pair.red, pair.blue, EVERY_MOVE), limit, 200)


cdef inline uint64_t _state(uint64_t red, uint64_t blue, int moves) noexcept nogil:
    return (red << 32) | (blue << 4) | moves


cdef inline int _expand(Work* work, void* game, uint64_t state, Queue* queue) except -1 nogil:
    cdef PairSearch* pair = <PairSearch*>game
    cdef Tray* tray = pair.tray
    cdef int red = <int>(state >> 32), blue = <uint32_t>state >> 4, moves = state & EVERY_MOVE
    cdef int move, to_red, to_blue, step, back, fresh, mask = 0
    if waiting(queue) > 16 * LOOK_AHEAD:
        _expect(pair, queue.states[queue.head + LOOK_AHEAD])
    while moves:
        move = lowest_bit(moves)
        moves &= moves - 1
        to_red, to_blue, step = tray.stops[move][red], tray.stops[move][blue], tray.steps[move]
        if to_blue == GONE:
            continue
        if to_red == GONE:
            return WINS | (1 << move)
        back = step & -<int>(to_red == to_blue)  # whichever started behind stops one cell short
        to_red -= back & -<int>((red < blue) == (step > 0))
        to_blue -= back & -<int>((red < blue) != (step > 0))
        if pair.needs != NULL and not _is_hopeful(pair, to_red, work.depth + 1):
            continue
        fresh = add_pair(work, &pair.seen, to_red, to_blue)
        queue.states[queue.tail] = _state(to_red, to_blue, across(move))
        queue.tail += fresh
        mask |= fresh << move
    return mask


cdef inline void _expect(PairSearch* pair, uint64_t state) noexcept nogil:
    """A wide search waits on its visited set, so fetch ahead. A rare wrong guess does no harm."""
    cdef int moves = state & EVERY_MOVE, _
    cdef const int* stops
    for _ in range(2):
        stops = pair.tray.stops[lowest_bit(moves)]
        moves &= moves - 1
        expect_pair(&pair.seen, max(stops[state >> 32], 0), max(stops[<uint32_t>state >> 4], 0))


cdef inline bint _is_hopeful(PairSearch* pair, int red, int64_t tilts) noexcept nogil:
    if tilts + pair.needs[red] > pair.bound:
        pair.skipped |= pair.needs[red] != 0
        return False
    return pair.needs[red] != 0
