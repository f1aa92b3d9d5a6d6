# Any costs: Dijkstra's search out from the goals, or A* if there is a start to aim at.
#
# A cell's key is twice its count to a goal, plus one, so 0 means unreached. A cell is queued again
# whenever its key falls, and a search ends only between buckets, so the order within one does not
# matter: by then every cell on a cheapest route has its true key. The walk from the start then
# takes the first move that stays cheapest, which is the tie rule.
#
# A search that never comes to its window's edge is the same as one on the whole map. So a short one
# lays out only a small window, and begins again in a larger one if that was too small.

from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint32_t, uint64_t

from core.words cimport lowest_bit
from core.work cimport SOLVED, UNDECIDED, UNSOLVABLE, Work, spend, take_zeros
from terrain.ground cimport (
    Ground, Plot, cell_count, cell_of, down_of, exits_of, is_same, lay_plot, open_way, right_of,
    spot_of, weight_at
)
from terrain.queues cimport Calendar, Entry, enter, is_below, open_calendar, take_next, turn_page
from terrain.spelling cimport Text, close_text, open_text, spell_run
from walls.maze cimport Spot, Window


cdef struct Flood:
    Ground* ground
    Plot plot
    Window inner  # the cells whose moves all stay in the plot
    int64_t steps[8]
    uint64_t* keys
    double* costs  # a field's result, for the window; NULL for a route
    Spot start
    uint64_t straight, diagonal  # the least that each adds to a key; 0 for a field
    double limit  # of a field's costs, or of a route's keys past its first


cdef inline int open_flood(Work* work, Flood* flood, Ground* ground, Window window) except -1 nogil:
    cdef int64_t bottom = window.top + window.rows, end = window.left + window.cols
    cdef int move
    lay_plot(work, &flood.plot, ground, window)
    flood.ground, flood.costs, flood.straight, flood.diagonal = ground, NULL, 0, 0
    flood.keys = <uint64_t*>take_zeros(work, 8 * <uint64_t>cell_count(&flood.plot))
    flood.inner.top = window.top + (window.top > 0)
    flood.inner.left = window.left + (window.left > 0)
    flood.inner.rows = max(0, bottom - (bottom < ground.maze.rows) - flood.inner.top)
    flood.inner.cols = max(0, end - (end < ground.maze.cols) - flood.inner.left)
    for move in range(8):
        flood.steps[move] = down_of(move) * flood.plot.stride + right_of(move)
    return 0


cdef inline int flood_route(
    Work* work, Flood* flood, Spot start, Spot goal, double most_count
) except -1 nogil:
    cdef Ground* ground = flood.ground
    cdef Calendar calendar
    flood.start, flood.straight = start, 2 * ground.lightest * ground.straight
    flood.diagonal = 2 * ground.lightest * ground.diagonal or 2 * flood.straight
    flood.limit = 2 * most_count
    cdef uint64_t first_key = 1 + _estimate(flood, goal)
    cdef uint64_t reach = _dearest_move(ground) + flood.diagonal
    open_calendar(work, &calendar, flood.straight // 4, reach, first_key)
    flood.keys[cell_of(&flood.plot, goal)] = 1
    enter(work, &calendar, first_key, <uint32_t>cell_of(&flood.plot, goal))
    cdef int verdict = _spread(work, flood[0], &calendar, True)
    return walk(work, flood, start, goal, -1) if verdict == SOLVED else verdict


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
    flood.start, flood.limit = Spot(-1, -1), max_cost
    open_calendar(work, &calendar, 2 * ground.lightest * ground.straight, _dearest_move(ground), 1)
    for goal in range(count):
        if not flood.keys[cell_of(&flood.plot, goals[goal])]:
            flood.keys[cell_of(&flood.plot, goals[goal])] = 1
            enter(work, &calendar, 1, <uint32_t>cell_of(&flood.plot, goals[goal]))
    return UNDECIDED if _spread(work, flood[0], &calendar, False) == UNDECIDED else SOLVED


cdef inline uint64_t _dearest_move(Ground* ground) noexcept nogil:
    return 2 * ground.heaviest * max(ground.straight, ground.diagonal)


cdef inline uint64_t _estimate(const Flood* flood, Spot spot) noexcept nogil:
    return open_way(spot, flood.start, flood.straight, flood.diagonal)


cdef inline double _count_of(Calendar* calendar, uint64_t key) noexcept nogil:
    """For a key in the bucket in hand."""
    return calendar.laps * 9223372036854775808.0 + <double><int64_t>(key >> 1)


cdef inline double _cost_of(const Ground* ground, double count) noexcept nogil:
    return count / (ground.straight * ground.scale) * ground.base


cdef inline int _spread(Work* work, Flood flood, Calendar* calendar, bint aims) except -1 nogil:
    cdef double first = _count_of(calendar, calendar.floor), count, cost
    cdef bint has_arrived = False
    cdef Entry entry
    cdef Spot spot
    cdef uint64_t key
    while True:
        while take_next(calendar, &entry):
            key, spot = flood.keys[entry.item], spot_of(&flood.plot, entry.item)
            if entry.key != (key + _estimate(&flood, spot) if aims else key):
                continue  # it has been queued again
            if aims:
                has_arrived |= is_same(spot, flood.start)
            else:
                cost = _cost_of(flood.ground, _count_of(calendar, key))
                if cost > flood.limit:
                    continue
                cost_at(&flood, spot)[0] = cost
            if not is_within(flood.inner, spot):
                return UNDECIDED
            _offer_moves(work, &flood, calendar, entry.item, spot, aims)
        if has_arrived:
            return SOLVED
        if not turn_page(work, calendar):
            return UNSOLVABLE
        count = _count_of(calendar, calendar.floor) - first
        if aims and 2 * count > flood.limit + <double>(1ULL << calendar.shift):
            return UNSOLVABLE


cdef inline int _offer_moves(
    Work* work, const Flood* flood, Calendar* calendar, uint32_t cell, Spot spot, bint aims
) except -1 nogil:
    """A move into this cell costs its weight. The tests take no branch; only the gains do."""
    cdef const Ground* ground = flood.ground
    cdef uint64_t weight = 2 * weight_at(ground, spot.row, spot.col), key
    cdef uint64_t* keys = flood.keys + cell
    cdef uint64_t straight = keys[0] + weight * ground.straight
    cdef uint64_t diagonal = keys[0] + weight * ground.diagonal
    cdef uint32_t gains = 0
    cdef int move
    for move in range(4):
        gains |= _is_gain(straight, keys[flood.steps[move]]) << move
    if ground.diagonal:
        for move in range(4, 8):
            gains |= _is_gain(diagonal, keys[flood.steps[move]]) << move
    gains &= exits_of(ground, &flood.plot, cell)
    while gains:
        move, gains = lowest_bit(gains), gains & (gains - 1)
        key = keys[flood.steps[move]] = straight if move < 4 else diagonal
        if aims:
            key += _estimate(flood, Spot(spot.row + down_of(move), spot.col + right_of(move)))
        enter(work, calendar, key, <uint32_t>(cell + flood.steps[move]))
    work.states += 1
    return spend(work, 60)


cdef inline uint32_t _is_gain(uint64_t key, uint64_t known) noexcept nogil:
    return is_below(key, known) | (known == 0)


cdef inline bint is_within(Window window, Spot spot) noexcept nogil:
    return (
        <uint64_t>(spot.row - window.top) < <uint64_t>window.rows
        and <uint64_t>(spot.col - window.left) < <uint64_t>window.cols
    )


cdef inline double* cost_at(const Flood* flood, Spot spot) noexcept nogil:
    cdef Window window = flood.plot.window
    return flood.costs + (spot.row - window.top) * window.cols + (spot.col - window.left)


cdef inline int walk(
    Work* work, const Flood* flood, Spot spot, Spot goal, int64_t most
) except -1 nogil:
    """Spell the way down the keys, to `goal` or to a field's cost of 0, or for `most` moves."""
    cdef Text text
    cdef int move
    open_text(work, &text, flood.ground.diagonal != 0)
    while most and not (cost_at(flood, spot)[0] == 0 if flood.costs else is_same(spot, goal)):
        move = _first_move(flood, spot)
        spell_run(work, &text, move, 1)
        spot, most = Spot(spot.row + down_of(move), spot.col + right_of(move)), most - 1
    return close_text(work, &text)


cdef inline int _first_move(const Flood* flood, Spot spot) noexcept nogil:
    """There is always one: that which gave the cell its key."""
    cdef const Ground* ground = flood.ground
    cdef int64_t cell = cell_of(&flood.plot, spot)
    cdef uint32_t exits = exits_of(ground, &flood.plot, cell)
    cdef uint64_t weight, ahead
    cdef int move
    while True:
        move, exits = lowest_bit(exits), exits & (exits - 1)
        weight = 2 * weight_at(ground, spot.row + down_of(move), spot.col + right_of(move))
        ahead = flood.keys[cell + flood.steps[move]]
        if ahead + weight * (ground.straight if move < 4 else ground.diagonal) == flood.keys[cell]:
            return move
