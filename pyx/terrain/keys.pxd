# What a flood knows of each cell in its window, and the routes that can be read from that.
#
# A cell's key is twice its count to a goal, plus one, so 0 means unreached. A walk from the start
# takes each time the first move that stays cheapest, which is the tie rule.

from libc.stdint cimport int64_t, uint32_t, uint64_t

from core.words cimport lowest_bit
from core.work cimport Work, take_zeros
from terrain.ground cimport (
    Ground, Plot, cell_count, cell_of, down_of, exits_of, is_same, lay_plot, moved, right_of,
    weight_at
)
from terrain.heap cimport Entry
from terrain.spelling cimport Text, close_text, open_text, spell_run
from walls.maze cimport Spot, Window


cdef struct Flood:
    Ground* ground
    Plot plot
    Window inner  # the cells whose moves all stay in the plot
    int64_t steps[8]
    uint64_t* keys
    double* costs  # a field's result, for the window; NULL for a route


cdef inline int open_flood(Work* work, Flood* flood, Ground* ground, Window window) except -1 nogil:
    cdef int64_t bottom = window.top + window.rows, end = window.left + window.cols
    cdef int move
    lay_plot(work, &flood.plot, ground, window)
    flood.ground, flood.costs = ground, NULL
    flood.keys = <uint64_t*>take_zeros(work, 8 * <uint64_t>cell_count(&flood.plot))
    flood.inner.top = window.top + (window.top > 0)
    flood.inner.left = window.left + (window.left > 0)
    flood.inner.rows = max(0, bottom - (bottom < ground.maze.rows) - flood.inner.top)
    flood.inner.cols = max(0, end - (end < ground.maze.cols) - flood.inner.left)
    for move in range(8):
        flood.steps[move] = down_of(move) * flood.plot.stride + right_of(move)
    return 0


cdef inline Entry entry_at(const Flood* flood, Spot spot, uint64_t key) noexcept nogil:
    return Entry(key, <uint32_t>cell_of(&flood.plot, spot), <uint32_t>spot.row)


cdef inline Spot spot_in(const Flood* flood, Entry entry) noexcept nogil:
    return Spot(entry.row, entry.item - cell_of(&flood.plot, Spot(entry.row, 0)))


cdef inline bint is_within(Window window, Spot spot) noexcept nogil:
    return (
        <uint64_t>(spot.row - window.top) < <uint64_t>window.rows
        and <uint64_t>(spot.col - window.left) < <uint64_t>window.cols
    )


cdef inline double* cost_at(const Flood* flood, Spot spot) noexcept nogil:
    cdef Window window = flood.plot.window
    return flood.costs + (spot.row - window.top) * window.cols + (spot.col - window.left)


cdef inline uint32_t offer_moves(const Flood* flood, uint32_t cell, uint64_t weight) noexcept nogil:
    """Let each neighbour go by this cell. It gives a bit for each one whose key falls."""
    cdef uint32_t exits = exits_of(flood.ground, &flood.plot, cell), gains = 0
    cdef uint64_t straight = flood.keys[cell] + 2 * weight * flood.ground.straight
    cdef uint64_t diagonal = flood.keys[cell] + 2 * weight * flood.ground.diagonal
    cdef int move
    for move in range(4):
        gains |= _offer(flood, cell, move, straight, exits)
    if flood.ground.diagonal:
        for move in range(4, 8):
            gains |= _offer(flood, cell, move, diagonal, exits)
    return gains


cdef inline uint32_t _offer(
    const Flood* flood, uint32_t cell, int move, uint64_t key, uint32_t exits
) noexcept nogil:
    """With no branch: the change is negative for a lower key, and odd for an unreached cell."""
    cdef uint64_t* known = flood.keys + cell + down_of(move) * flood.plot.stride + right_of(move)
    cdef uint64_t change = key - known[0]
    cdef uint64_t is_gain = ((change >> 63) | change) & (exits >> move) & 1
    known[0] += change * is_gain
    return <uint32_t>is_gain << move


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
        spot, most = moved(spot, move, 1), most - 1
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
