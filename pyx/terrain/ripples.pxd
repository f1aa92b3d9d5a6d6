# Equal costs, where a king moves: a diagonal costs one, and may cut corners.
#
# Every move counts the same, so a BFS from the goal is exact. It works on patches of 8 by 8 cells,
# a word each. Moves can be undone, so the levels of two neighbours differ by one at most, and the
# level modulo 3 tells which of them is nearer. The walk takes the first move to a nearer one.
#
# A search for routes of so many moves skips each patch that is too far from the start for that.
# Every cell of such a route is still spread from at its true level, which is all the walk needs.

from libc.stdint cimport int64_t, uint32_t, uint64_t

from core.words cimport each_byte, low_bits
from core.work cimport SOLVED, UNSOLVABLE, Work, give_back, give_back_since, spend, take, take_zeros
from terrain.ground cimport moved
from terrain.spelling cimport Text, close_text, open_text, spell_run
from walls.maze cimport Maze, Spot, Window, around, gap, walls_from


cdef struct Patch:  # in each word, a byte is a row
    uint64_t unreached  # of the open cells
    uint64_t fresh  # reached by the level in hand
    uint64_t rings[3]  # by level, modulo 3

cdef struct Pond:
    Window window
    int64_t stride
    Patch* patches  # with a blocked rim
    uint32_t* stirred  # the patches that have fresh cells
    size_t count  # of those, or of the sources
    uint32_t* sources  # the patches to spread from,
    uint64_t* fronts  # and the cells in each


cdef inline int ripple_route(
    Work* work, Maze* maze, Spot start, Spot goal, int64_t limit
) except -1 nogil:
    """First allow a few moves more than open ground would take, and then more and more."""
    cdef int64_t apart = _apart(start, goal), spare = 8 + apart // 4, most
    cdef Pond pond
    while apart <= limit:
        most = limit if 2 * spare > max(maze.rows, maze.cols) else min(apart + spare, limit)
        _open(work, &pond, maze, around(maze, start, goal, most // 2))
        if _ripple(work, &pond, start, goal, most) == SOLVED:
            give_back(work, pond.patches)
            return SOLVED
        if most == limit:
            break
        give_back_since(work, 0)
        spare *= 4
    return UNSOLVABLE


cdef inline int64_t _apart(Spot a, Spot b) noexcept nogil:
    return max(gap(a.row, b.row), gap(a.col, b.col))


cdef inline int _open(Work* work, Pond* pond, Maze* maze, Window window) except -1 nogil:
    pond.window, pond.stride, pond.count = window, (window.cols + 7) // 8 + 1, 0
    cdef uint64_t count = ((window.rows + 7) // 8 + 2) * pond.stride + 2, floor
    pond.patches = <Patch*>take_zeros(work, sizeof(Patch) * count)
    pond.fronts = <uint64_t*>take(work, 8 * count)
    pond.stirred = <uint32_t*>take(work, 4 * count)
    pond.sources = <uint32_t*>take(work, 4 * count)
    cdef int64_t row, col
    cdef Patch* patch
    for row in range(window.rows):
        for col in range(0, window.cols, 64):
            patch = pond.patches + _patch_of(pond, Spot(window.top + row, window.left + col))
            floor = ~walls_from(maze, window.top + row, window.left + col)
            floor &= low_bits(min(64, window.cols - col))
            while floor:
                patch.unreached |= (floor & 0xFF) << (8 * (row & 7))
                patch, floor = patch + 1, floor >> 8
        spend(work, 5 + window.cols // 4)
    return 0


cdef inline uint32_t _patch_of(Pond* pond, Spot spot) noexcept nogil:
    cdef int64_t row = spot.row - pond.window.top + 8, col = spot.col - pond.window.left + 8
    return <uint32_t>((row >> 3) * pond.stride + (col >> 3))


cdef inline uint64_t _bit_of(Pond* pond, Spot spot) noexcept nogil:
    return 1ULL << (8 * ((spot.row - pond.window.top) & 7) + ((spot.col - pond.window.left) & 7))


cdef inline int _ripple(
    Work* work, Pond* pond, Spot start, Spot goal, int64_t most
) except -1 nogil:
    cdef uint32_t last = _patch_of(pond, start)
    cdef int64_t level = 0
    _reach(pond, _patch_of(pond, goal), _bit_of(pond, goal))
    while pond.count and level <= most:
        if pond.patches[last].fresh & _bit_of(pond, start):
            return _walk(work, pond, start, level)
        spend(work, 20 * pond.count)
        _close_level(pond, level % 3, last, (most - level + 7) // 8)
        pond.count = _spread(pond[0])
        level += 1
    return UNSOLVABLE


cdef inline void _close_level(Pond* pond, int ring, uint32_t last, int64_t reach) noexcept nogil:
    """The patches within `reach` patches of the `last` one become the sources."""
    cdef Spot aim = Spot(last // pond.stride, last % pond.stride)
    cdef uint32_t stride = <uint32_t>pond.stride, number
    cdef size_t kept = 0, place
    cdef Patch* patch
    for place in range(pond.count):
        number = pond.stirred[place]
        patch = pond.patches + number
        pond.sources[kept], pond.fronts[kept] = number, patch.fresh
        kept += _apart(Spot(number // stride, number % stride), aim) <= reach
        patch.rings[ring] |= patch.fresh
        patch.fresh = 0
    pond.count = kept


cdef inline size_t _spread(Pond pond) noexcept nogil:
    """The pond is a copy, so the compiler knows that no patch overwrites it."""
    cdef size_t count = pond.count, place
    cdef uint64_t front, left, right
    cdef uint32_t patch
    pond.count = 0
    for place in range(count):
        patch, front = pond.sources[place], pond.fronts[place]
        left, right = front & each_byte(0x01), front & each_byte(0x80)
        _reach_column(&pond, patch - 1, left << 7)
        _reach_column(&pond, patch, front | ((front ^ left) >> 1) | ((front ^ right) << 1))
        _reach_column(&pond, patch + 1, right >> 7)
    return pond.count


cdef inline void _reach_column(Pond* pond, uint32_t patch, uint64_t cells) noexcept nogil:
    """These cells, and those above and below them."""
    _reach(pond, patch - pond.stride, cells << 56)
    _reach(pond, patch, cells | (cells << 8) | (cells >> 8))
    _reach(pond, patch + pond.stride, cells >> 56)


cdef inline void _reach(Pond* pond, uint32_t number, uint64_t cells) noexcept nogil:
    cdef Patch* patch = pond.patches + number
    cells &= patch.unreached
    pond.stirred[pond.count] = number
    pond.count += (patch.fresh == 0) & (cells != 0)
    patch.unreached ^= cells
    patch.fresh |= cells


cdef inline int _walk(Work* work, Pond* pond, Spot spot, int64_t level) except -1 nogil:
    cdef Text text
    cdef Spot near
    cdef int move
    open_text(work, &text, True)
    while level:
        level -= 1
        for move in range(8):
            near = moved(spot, move, 1)
            if pond.patches[_patch_of(pond, near)].rings[level % 3] & _bit_of(pond, near):
                break
        spell_run(work, &text, move, 1)
        spot = near
    return close_text(work, &text)
