# Straight rays over a map of equal costs, 56 cells at a time.
#
# The cells at which a ray stops are kept four times, turned so that each of D, L, R and U runs
# towards the higher bits.

from libc.stdint cimport int64_t, uint64_t

from core.words cimport (
    count_bits, load_word, low_bits, lowest_bit, mirrored, store_word, transposed
)
from core.work cimport DOWN, LEFT, RIGHT, UP, Work, give_back, spend
from terrain.ground cimport (
    SPAN, Ground, Plot, cell_count, cell_of, cells_from, lay_plot, moved, open_cells, open_plot
)
from walls.maze cimport Spot, Window


cdef struct Views:
    Plot plot
    Plot stops[4]  # by move, with a bit for each wall, and each cell at which a side opens


cdef inline int lay_views(Work* work, Views* views, Ground* ground) except -1 nogil:
    cdef Plot turned[4]
    cdef int move
    lay_plot(work, &turned[RIGHT], ground, Window(0, 0, ground.maze.rows, ground.maze.cols))
    _transpose(work, &turned[DOWN], &turned[RIGHT])
    _reverse(work, &turned[LEFT], &turned[RIGHT])
    _reverse(work, &turned[UP], &turned[DOWN])
    for move in range(4):
        _mark_stops(work, &views.stops[move], &turned[move])
        if move != RIGHT:
            give_back(work, turned[move].bits)
    views.plot = turned[RIGHT]
    return 0


cdef inline int _mark_stops(Work* work, Plot* stops, const Plot* plot) except -1 nogil:
    cdef int64_t cell = plot.stride + 1
    cdef uint64_t left, right, openings
    open_plot(work, stops, plot.window)
    while cell + plot.stride < <int64_t>(8 * plot.bytes):
        left = cells_from(plot, cell - 1 - plot.stride)
        right = cells_from(plot, cell - 1 + plot.stride)
        openings = ((left >> 1) & ~left) | ((right >> 1) & ~right)
        open_cells(stops, cell, (openings | ~cells_from(plot, cell)) & low_bits(SPAN))
        cell += SPAN
        spend(work, 5)
    return 0


cdef inline int _transpose(Work* work, Plot* turned, const Plot* plot) except -1 nogil:
    cdef int64_t rows = plot.window.rows, cols = plot.window.cols, band, block, top, left, i
    cdef uint64_t square
    open_plot(work, turned, Window(0, 0, cols, rows))
    for band in range((rows + 7) // 8):
        for block in range((cols + 7) // 8):
            top, left, square = 8 * band, 8 * block, 0
            for i in range(min(8, rows - top)):
                square |= (cells_from(plot, cell_of(plot, Spot(top + i, left))) & 255) << (8 * i)
            square = transposed(square)
            for i in range(min(8, cols - left)):
                open_cells(turned, cell_of(turned, Spot(left + i, top)), (square >> (8 * i)) & 255)
            spend(work, 40)
    return 0


cdef inline int _reverse(Work* work, Plot* turned, const Plot* plot) except -1 nogil:
    cdef size_t word
    cdef uint64_t cells
    open_plot(work, turned, plot.window)
    for word in range(plot.bytes // 8):
        cells = load_word(plot.bits + 8 * word)
        store_word(turned.bits + plot.bytes - 8 - 8 * word, mirrored(cells))
    return 0


cdef inline double corner_share(const Views* views) noexcept nogil:
    """The corners that a route can bend round, for each open cell. It counts one kind of four."""
    cdef const Plot* plot = &views.plot
    cdef int64_t corners = 0, floor = 1, cell = plot.stride
    cdef uint64_t here, above
    while cell < cell_count(plot):
        here, above = cells_from(plot, cell), cells_from(plot, cell - plot.stride)
        corners += count_bits(here & (here >> 1) & (above >> 1) & ~above & low_bits(SPAN))
        floor += count_bits(here & low_bits(SPAN))
        cell += SPAN
    return 4.0 * corners / floor


cdef inline int64_t cast(const Views* views, Spot spot, int move) noexcept nogil:
    """The moves to the first cell where a side opens, or 0 if a wall comes first."""
    cdef int64_t length = _to_stop(views, spot, move)
    return length * _is_open(views, moved(spot, move, length))


cdef inline int64_t open_ahead(const Views* views, Spot spot, int move) noexcept nogil:
    cdef int64_t length = _to_stop(views, spot, move)
    while _is_open(views, moved(spot, move, length)):
        length += _to_stop(views, moved(spot, move, length), move)
    return length - 1


cdef inline bint _is_open(const Views* views, Spot spot) noexcept nogil:
    return cells_from(&views.plot, cell_of(&views.plot, spot)) & 1


cdef inline int64_t _to_stop(const Views* views, Spot spot, int move) noexcept nogil:
    cdef const Plot* stops = &views.stops[move]
    cdef int64_t cell = cell_of(stops, Spot(spot.col, spot.row) if move in (DOWN, UP) else spot)
    cdef int64_t length = 1
    if move in (LEFT, UP):
        cell = 8 * stops.bytes - 1 - cell
    while not cells_from(stops, cell + length):
        length += SPAN
    return length + lowest_bit(cells_from(stops, cell + length))
