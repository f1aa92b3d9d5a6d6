# Any costs: Dijkstra's search out from the goals, or A* if there is a start to aim at.
#
# A cell is queued again whenever its key falls, and a search ends only between buckets. So the
# order within one does not matter: by then every cell on a cheapest route has its true key.
#
# A search that never comes to its window's edge is the same as one on the whole map. So a short one
# lays out only a small window, and begins again in a larger one if that was too small.

from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t, uintptr_t

from core.words cimport each_byte, prefetch, store_word
from core.work cimport SOLVED, UNDECIDED, UNSOLVABLE, Work, spend
from terrain.aim cimport Aim, least_count
from terrain.calendar cimport PAGE, Calendar, Strides, enter, open_calendar, take_batch, turn_over
from terrain.ground cimport Ground, cell_of, down_of, strides_on, weight_at
from terrain.heap cimport Entry, is_below
from terrain.keys cimport Flood, cost_at, entry_at, is_within, offer_moves, spot_in, walk
from walls.maze cimport Spot, Window


cdef enum:
    HALF_LINE = 32  # bytes


cdef inline int flood_route(
    Work* work, Flood* flood, Aim aim, Spot goal, double most_count
) except -1 nogil:
    cdef Calendar calendar
    cdef uint64_t first_key = 1 + 2 * least_count(&aim, goal)
    cdef Strides strides = strides_on(flood.ground)
    strides.most += 2 * aim.diagonal
    if aim.landmarks.distances:  # keys then rise by less as a rule, but can rise by more
        strides.least, strides.most = strides.least // 8, 2 * strides.most
    open_calendar(work, &calendar, strides, first_key)
    _add_goal(work, flood, &calendar, goal, first_key)
    cdef int verdict = _spread(work, flood[0], &calendar, &aim, most_count)
    return walk(work, flood, aim.start, goal, -1) if verdict == SOLVED else verdict


cdef inline int flood_field(
    Work* work, Flood* flood, const Spot* goals, size_t count, double max_cost
) except -1 nogil:
    """`flood.costs` must have room for the window."""
    cdef Ground* ground = flood.ground
    cdef Window window = flood.plot.window
    cdef Calendar calendar
    cdef int64_t row, col
    cdef size_t goal
    for row in range(window.rows):
        for col in range(window.cols):
            flood.costs[row * window.cols + col] = INFINITY
        spend(work, 2 * window.cols)
    open_calendar(work, &calendar, strides_on(ground), 1)
    for goal in range(count):
        if not flood.keys[cell_of(&flood.plot, goals[goal])]:
            _add_goal(work, flood, &calendar, goals[goal], 1)
    return UNDECIDED if _spread(work, flood[0], &calendar, NULL, max_cost) == UNDECIDED else SOLVED


cdef inline double _count_of(Calendar* calendar, uint64_t key) noexcept nogil:
    """For a key in the bucket in hand."""
    return calendar.laps * 9223372036854775808.0 + <double><int64_t>(key >> 1)


cdef inline int _add_goal(
    Work* work, Flood* flood, Calendar* calendar, Spot goal, uint64_t key
) except -1 nogil:
    flood.keys[cell_of(&flood.plot, goal)] = 1
    return enter(work, calendar, entry_at(flood, goal, key))


cdef inline int _spread(
    Work* work, Flood flood, Calendar* calendar, const Aim* aim, double limit
) except -1 nogil:
    """With an aim, `limit` caps the count. With none, it caps a field's costs."""
    cdef double last = _count_of(calendar, calendar.floor) + limit + (1ULL << calendar.shift)
    cdef Entry batch[PAGE]
    cdef size_t count
    cdef Ground ground = flood.ground[0]  # the compiler knows that no key overwrites a copy
    flood.ground = &ground
    while True:
        count = take_batch(work, calendar, batch)
        if count:
            count = _drop_stale(&flood, aim, batch, count)
            if not aim:
                count = _note_costs(&flood, calendar, batch, count, limit)
            if not _go_on_from(work, &flood, calendar, aim, batch, count):
                return UNDECIDED
        elif aim and _is_passed(calendar, flood.keys[cell_of(&flood.plot, aim.start)]):
            return SOLVED
        elif not turn_over(work, calendar) or (aim and _count_of(calendar, calendar.floor) > last):
            return UNSOLVABLE


cdef inline bint _is_passed(Calendar* calendar, uint64_t key) noexcept nogil:
    return key and is_below(key, calendar.floor + (1ULL << calendar.shift))


cdef inline uint64_t _rank(const Flood* flood, const Aim* aim, Entry entry) noexcept nogil:
    """The key by which a cell is queued."""
    return flood.keys[entry.item] + (2 * least_count(aim, spot_in(flood, entry)) if aim else 0)


cdef inline size_t _drop_stale(
    const Flood* flood, const Aim* aim, Entry* batch, size_t count
) noexcept nogil:
    """Keep the cells that have not been queued again."""
    cdef uint8_t is_fresh[PAGE]
    cdef size_t kept = 0, place
    for place in range(count):
        _expect(flood, aim, batch[place])
        is_fresh[place] = batch[place].key == _rank(flood, aim, batch[place])
    for place in range(count):
        batch[kept] = batch[place]
        kept += is_fresh[place]
    return kept


cdef inline size_t _note_costs(
    const Flood* flood, Calendar* calendar, Entry* batch, size_t count, double max_cost
) noexcept nogil:
    """Keep the cells that are within the limit."""
    cdef const Ground* ground = flood.ground
    cdef size_t kept = 0, place
    cdef double cost
    for place in range(count):
        cost = _count_of(calendar, batch[place].key) / (ground.straight * ground.scale)
        if cost * ground.base <= max_cost:
            cost_at(flood, spot_in(flood, batch[place]))[0] = cost * ground.base
            batch[kept], kept = batch[place], kept + 1
    return kept


cdef inline int _go_on_from(
    Work* work, const Flood* flood, Calendar* calendar, const Aim* aim, Entry* batch, size_t count
) except -1 nogil:
    """False at the window's edge.

    Each step is a short loop with no branch on the costs, so the processor overlaps many cells.
    """
    cdef uint64_t weights[PAGE]
    cdef uint32_t moves[PAGE]
    cdef uint8_t gains[8 * PAGE]  # for each key that fell: 8 times a place in the batch, and a move
    cdef Entry entries[8 * PAGE]
    cdef size_t found = 0, place
    cdef Spot spot
    for place in range(count):
        spot = spot_in(flood, batch[place])
        if not is_within(flood.inner, spot):
            return False
        weights[place] = weight_at(flood.ground, spot.row, spot.col)
    for place in range(count):
        moves[place] = offer_moves(flood, batch[place].item, weights[place])
    for place in range(count):
        store_word(gains + found, flood.ground.move_lists[moves[place]] + each_byte(8 * place))
        found += flood.ground.move_counts[moves[place]]
    for place in range(found):
        entries[place] = _entry_after(flood, aim, batch[gains[place] >> 3], gains[place] & 7)
    for place in range(found):
        enter(work, calendar, entries[place])
    work.states += count
    spend(work, 20 + 30 * count)
    return True


cdef inline Entry _entry_after(
    const Flood* flood, const Aim* aim, Entry entry, int move
) noexcept nogil:
    entry.item, entry.row = entry.item + flood.steps[move], entry.row + down_of(move)
    entry.key = _rank(flood, aim, entry)
    return entry


cdef inline void _expect(const Flood* flood, const Aim* aim, Entry entry) noexcept nogil:
    """Start to fetch all that a cell will need, since a large map's front outgrows the caches."""
    cdef Spot spot = spot_in(flood, entry)
    cdef int64_t down
    for down in range(-1, 2):
        _fetch_around(flood.keys + entry.item + down * flood.plot.stride)
        prefetch(flood.plot.bits + ((entry.item + down * flood.plot.stride) >> 3))
    if flood.ground.costs:
        _fetch_around(flood.ground.costs + spot.row * flood.ground.maze.cols + spot.col)
    if not aim:
        _fetch_around(cost_at(flood, spot))


cdef inline void _fetch_around(const void* place) noexcept nogil:
    """Its cache line and the nearer one beside that, for a front that moves sideways."""
    prefetch(<const void*>(<uintptr_t>place - HALF_LINE))
    prefetch(<const void*>(<uintptr_t>place + HALF_LINE))
