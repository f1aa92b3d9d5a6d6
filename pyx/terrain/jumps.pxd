# The jump points of a map of equal costs, and the jumps between them, found as searches need them.
#
# Of the cheapest ways out from a goal, those that take each diagonal as early as they can turn only
# where a side has just opened. Such a cell is a *point*. A *jump* is some diagonal moves, perhaps
# none, and then a straight ray to a point. Jumps depend on no start or goal, so they are kept.

from libc.stdint cimport int64_t, uint32_t, uint64_t

from core.states cimport States, number_next, open_states, words_of
from core.work cimport DOWN, LEFT, RIGHT, UP, Work, spend, take, with_room
from terrain.ground cimport (
    Ground, Plot, cell_of, cells_from, down_of, exits_of, moved, open_way, right_of
)
from terrain.rays cimport Views, cast, lay_views
from walls.maze cimport Spot


cdef enum:  # two points that are on no cell for good
    START, GOAL

cdef struct Jump:
    uint64_t count
    uint32_t target
    uint32_t move  # its last

cdef struct Point:
    uint64_t count  # to the goal; this and the next four belong to one search
    uint32_t search, parent, move
    bint is_taken
    int row, col
    uint32_t jumps[4]  # for each move that arrives: where its jumps begin, or 0 if not yet known

cdef struct Atlas:
    Ground* ground
    Views views
    States cells  # numbered as the points are
    Point* points
    size_t point_capacity
    Jump* jumps  # each list ends with one of count 0
    size_t jump_count, jump_capacity
    uint32_t search


cdef inline int open_atlas(Work* work, Atlas* atlas, Ground* ground) except -1 nogil:
    atlas.ground, atlas.search, atlas.jump_count = ground, 0, 1
    atlas.point_capacity = atlas.jump_capacity = 256
    lay_views(work, &atlas.views, ground)
    open_states(work, &atlas.cells, 1)
    atlas.points = <Point*>take(work, sizeof(Point) * atlas.point_capacity)
    atlas.jumps = <Jump*>take(work, sizeof(Jump) * atlas.jump_capacity)
    _point_at(work, atlas, Spot(-1, START))
    _point_at(work, atlas, Spot(-1, GOAL))
    return 0


cdef inline Spot place_of(const Point* point) noexcept nogil:
    return Spot(point.row, point.col)


cdef inline int64_t jumps_from(Work* work, Atlas* atlas, uint32_t number) except -1 nogil:
    """Where the jumps begin that go on from a point, by the move that it was reached by."""
    cdef Point point = atlas.points[number]
    if point.jumps[point.move]:
        return point.jumps[point.move]
    cdef const Plot* plot = &atlas.views.plot
    cdef int64_t first = atlas.jump_count, beside
    cdef int ahead = point.move, side
    _add_ray(work, atlas, place_of(&point), place_of(&point), ahead)
    for side in range(4):
        if side != ahead and side != 3 - ahead:
            beside = cell_of(plot, moved(place_of(&point), side, 1))
            if cells_from(plot, beside) & ~cells_from(plot, beside - _step(plot, ahead)) & 1:
                _add_ray(work, atlas, place_of(&point), place_of(&point), side)
                _add_fan(work, atlas, place_of(&point), ahead, side)
    _add(work, atlas, Jump(0, 0, 0))
    atlas.points[number].jumps[ahead] = <uint32_t>first
    return first


cdef inline int64_t jumps_from_goal(Work* work, Atlas* atlas) except -1 nogil:
    """They go every way. They are not kept: the next jumps to be found overwrite them."""
    cdef Spot goal = place_of(&atlas.points[GOAL])
    cdef int64_t first = atlas.jump_count
    cdef int move
    for move in range(4):
        _add_ray(work, atlas, goal, goal, move)
        _add_fan(work, atlas, goal, DOWN if move < 2 else UP, LEFT if move & 1 else RIGHT)
    _add(work, atlas, Jump(0, 0, 0))
    atlas.jump_count = first
    return first


cdef inline int diagonal_of(int64_t down, int64_t right) noexcept nogil:
    return 4 + 2 * (down < 0) + (right > 0)


cdef inline bint allows(Atlas* atlas, Spot spot, int move) noexcept nogil:
    cdef const Plot* plot = &atlas.views.plot
    return (exits_of(atlas.ground, plot, cell_of(plot, spot)) >> move) & 1


cdef inline int64_t _step(const Plot* plot, int move) noexcept nogil:
    return down_of(move) * plot.stride + right_of(move)


cdef inline int _add_fan(Work* work, Atlas* atlas, Spot origin, int one, int other) except -1 nogil:
    """Go along the diagonal between two moves, and cast both of them from each cell."""
    cdef int diagonal = diagonal_of(down_of(one) + down_of(other), right_of(one) + right_of(other))
    cdef Spot spot = origin
    while allows(atlas, spot, diagonal):
        spot = moved(spot, diagonal, 1)
        _add_ray(work, atlas, origin, spot, one)
        _add_ray(work, atlas, origin, spot, other)
        spend(work, 100)
    return 0


cdef inline int _add_ray(
    Work* work, Atlas* atlas, Spot origin, Spot spot, int move
) except -1 nogil:
    cdef int64_t length = cast(&atlas.views, spot, move)
    if not length:
        return 0
    spot = moved(spot, move, length)
    cdef uint64_t count = open_way(origin, spot, atlas.ground.straight, atlas.ground.diagonal)
    return _add(work, atlas, Jump(count, <uint32_t>_point_at(work, atlas, spot), move))


cdef inline int _add(Work* work, Atlas* atlas, Jump jump) except -1 nogil:
    atlas.jump_count += 1
    atlas.jumps = <Jump*>with_room(
        work, atlas.jumps, &atlas.jump_capacity, atlas.jump_count, sizeof(Jump)
    )
    atlas.jumps[atlas.jump_count - 1] = jump
    return 0


cdef inline int64_t _point_at(Work* work, Atlas* atlas, Spot spot) except -1 nogil:
    cdef int64_t known = atlas.cells.count
    cdef Point* point
    words_of(&atlas.cells, known)[0] = (<uint64_t>spot.row << 32) | spot.col
    cdef int64_t number = number_next(work, &atlas.cells)
    if number == known:
        atlas.points = <Point*>with_room(
            work, atlas.points, &atlas.point_capacity, known + 1, sizeof(Point)
        )
        point = &atlas.points[number]
        point.search, point.row, point.col = 0, <int>spot.row, <int>spot.col
        point.jumps[0] = point.jumps[1] = point.jumps[2] = point.jumps[3] = 0
    return number
