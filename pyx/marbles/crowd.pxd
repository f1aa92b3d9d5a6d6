# Any number of marbles: a BFS over packed states.
#
# A marble is `2 * (cell + 1) + is_blue`, and a state is its marbles in sorted order, so marbles
# of one colour are interchangeable. The order also serves the tilt: forwards for left and up, and
# backwards for right and down, it lists the leading marble of each line first.

from libc.stdint cimport int64_t, uint32_t, uint64_t

from core.frontier cimport Queue, push
from core.search cimport EVERY_MOVE, VERTICAL, WINS, across, search
from core.sort cimport sort_small
from core.states cimport States, number_next, open_states, words_of
from core.words cimport low_bits, lowest_bit
from core.work cimport UNDECIDED, UNSOLVABLE, Work, spend, take, take_zeros
from marbles.walk cimport first_patience, walk_to_stop
from pieces.layout cimport GONE, Layout, find
from pieces.tray cimport Tray


cdef enum:  # what a tilt leads to, when it is no number of marbles
    BLUE_DROPS = -2
    REDS_GONE = -3

cdef struct Crowd:
    Tray* tray
    States states
    int blues
    int most  # marbles at the start
    int bits  # of a packed marble
    int in_a_word
    int count  # of `before`
    uint32_t* before  # the state in hand, unpacked
    uint32_t* after  # the result of a tilt
    int* piles  # for each stop, how far behind it the next marble rests; all 0 between tilts
    bint walks  # the tray has no stop tables, and there are no piles
    int64_t patience  # for walking; below 0, no more states are expanded


cdef inline int open_crowd(Work* work, Crowd* crowd, Tray* tray, bint walks) except -1 nogil:
    """Set up, with the board's own position as state 0."""
    crowd.tray = tray
    crowd.walks = walks
    crowd.patience = first_patience(work, &tray.layout)
    crowd.blues = count_of(&tray.layout, c"B")
    crowd.most = crowd.blues + count_of(&tray.layout, c"R")
    crowd.bits = 1
    while (2 * tray.layout.size + 1) >> crowd.bits:
        crowd.bits += 1
    crowd.in_a_word = 64 // crowd.bits
    if not walks:
        crowd.piles = <int*>take_zeros(work, sizeof(int) * <uint64_t>tray.layout.size)
    crowd.before = <uint32_t*>take(work, 4 * <uint64_t>crowd.most)
    crowd.after = <uint32_t*>take(work, 4 * <uint64_t>crowd.most)
    open_states(work, &crowd.states, (crowd.most - 1) // crowd.in_a_word + 1)
    _list_marbles(crowd)
    number_tilted(work, crowd, crowd.most)
    return 0


cdef inline int count_of(Layout* layout, char letter) noexcept nogil:
    cdef int count = 0, cell = find(layout, letter, GONE)
    while cell != GONE:
        count += 1
        cell = find(layout, letter, cell)
    return count


cdef inline void _list_marbles(Crowd* crowd) noexcept nogil:
    """Merge the reds and the blues of the board into `after`."""
    cdef Layout* layout = &crowd.tray.layout
    cdef int red = find(layout, c"R", GONE), blue = find(layout, c"B", GONE), i
    for i in range(crowd.most):
        if blue == GONE or (red != GONE and red < blue):
            crowd.after[i] = 2 * (red + 1)
            red = find(layout, c"R", red)
        else:
            crowd.after[i] = 2 * (blue + 1) + 1
            blue = find(layout, c"B", blue)


cdef inline int64_t crowd_effort(Crowd* crowd) noexcept nogil:
    return 400 + 100 * <int64_t>crowd.most


cdef inline void unpack(Crowd* crowd, size_t number) noexcept nogil:
    cdef uint64_t word
    cdef size_t i
    cdef int count = 0, bits = crowd.bits
    for i in range(crowd.states.width):
        word = words_of(&crowd.states, number)[i]
        while word:
            crowd.before[count] = <uint32_t>(word & low_bits(bits))
            count += 1
            word >>= bits
    crowd.count = count


cdef inline int64_t number_tilted(Work* work, Crowd* crowd, int count) except -1 nogil:
    """Pack the `count` marbles of `after`, and return that state's number."""
    cdef uint64_t* words = words_of(&crowd.states, crowd.states.count)
    cdef uint64_t word
    cdef size_t i
    cdef int first = 0, marble
    for i in range(crowd.states.width):
        word = 0
        for marble in range(first, min(first + crowd.in_a_word, count)):
            word |= <uint64_t>crowd.after[marble] << ((marble - first) * crowd.bits)
        words[i] = word
        first += crowd.in_a_word
    return number_next(work, &crowd.states)


cdef inline int tilt(Work* work, Crowd* crowd, int move) except -1 nogil:
    """Roll `before` into `after`. Return the number of marbles left, BLUE_DROPS or REDS_GONE."""
    return _tilt_by_walking(work, crowd, move) if crowd.walks else _tilt_by_tables(crowd, move)


cdef inline int _tilt_by_walking(Work* work, Crowd* crowd, int move) except -1 nogil:
    cdef Layout* layout = &crowd.tray.layout
    cdef int step = crowd.tray.steps[move], left = 0, turn, stop, ahead
    cdef uint32_t marble
    for turn in range(crowd.count):
        marble = crowd.before[crowd.count - 1 - turn if step > 0 else turn]
        stop = walk_to_stop(work, layout, (marble >> 1) - 1, move, &crowd.patience)
        if stop != GONE:
            for ahead in range(left):  # a pile's marbles are listed from its front
                if <int>(crowd.after[ahead] >> 1) - 1 == stop:
                    stop -= step
            crowd.after[left] = 2 * (stop + 1) + (marble & 1)
            left += 1
            spend(work, left)
        elif marble & 1:
            return BLUE_DROPS
    sort_small(crowd.after, left)
    return REDS_GONE if left == crowd.blues else left


cdef inline int _tilt_by_tables(Crowd* crowd, int move) noexcept nogil:
    cdef const int* stops = crowd.tray.stops[move]
    cdef const uint32_t* before = crowd.before
    cdef uint32_t* after = crowd.after
    cdef int* piles = crowd.piles
    cdef int step = crowd.tray.steps[move], count = crowd.count, left = 0, i, turn, stop
    cdef uint32_t marble
    for i in range(count):
        if stops[(before[i] >> 1) - 1] != GONE:
            after[left] = before[i]
            left += 1
        elif before[i] & 1:
            return BLUE_DROPS
    if left == crowd.blues:
        return REDS_GONE
    for turn in range(left):
        i = left - 1 - turn if step > 0 else turn
        marble = after[i]
        stop = stops[(marble >> 1) - 1]
        after[i] = 2 * (stop - piles[stop] + 1) + (marble & 1)
        piles[stop] += step
    for i in range(left):
        piles[stops[(after[i] >> 1) - 1]] = 0
    if (VERTICAL >> move) & 1:  # a tilt along the rows keeps the order
        sort_small(after, left)
    return left


cdef inline int search_crowd(Work* work, Tray* tray, int64_t limit, bint walks) except -1 nogil:
    cdef Crowd crowd
    open_crowd(work, &crowd, tray, walks)
    cdef int verdict = search(work, &crowd, _expand, EVERY_MOVE, limit, crowd_effort(&crowd))
    return UNDECIDED if verdict == UNSOLVABLE and crowd.patience < 0 else verdict


cdef inline int _expand(Work* work, void* game, uint64_t state, Queue* queue) except -1 nogil:
    """A queued state is `number << 4 | moves worth trying`.

    After a tilt, the same tilt changes nothing. The opposite one ends as it would have without
    the first, unless the first sank a marble.
    """
    cdef Crowd* crowd = <Crowd*>game
    cdef int moves = state & EVERY_MOVE, move, left, mask = 0
    cdef int64_t fresh
    if crowd.patience < 0:
        return 0
    unpack(crowd, <size_t>(state >> 4))
    while moves:
        move = lowest_bit(moves)
        moves &= moves - 1
        left = tilt(work, crowd, move)
        if left == REDS_GONE:
            return WINS | (1 << move)
        fresh = crowd.states.count
        if left != BLUE_DROPS and number_tilted(work, crowd, left) == fresh:
            push(queue, (fresh << 4) | (across(move) if left == crowd.count else <int>EVERY_MOVE))
            mask |= 1 << move
    return mask
