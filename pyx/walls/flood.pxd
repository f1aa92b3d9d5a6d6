# Where the start's breaks can take a walker, however many moves it needs.
#
# That needs no levels, so one visit fills a square, at a small part of a BFS's cost. Water from the
# start covers all the floor that it can. Then it rises over the walls that it touches, once for
# each break, and runs on. If the goal stays dry, there is no route. And no route stands with j
# breaks left on a cell that was still dry at j, so a search from the goal can leave that state out.

from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from core.tile cimport ALIGNMENT, Tile, aligned, but_not, either, overlap, tile_of_fours
from core.work cimport Work, give_back_since, spend, take, take_zeros
from walls.maze cimport Maze
from walls.squares cimport (
    Sides, any_side, colour_of, count_squares, has_spot, is_rim, only, read_walls, sides_of,
    square_at, stride_of
)


cdef struct Pool:  # a square's cells, by colour
    Tile touched[2]  # beside the water
    Tile closed[2]  # walls, and floor that is wet
    Tile wet[2]

cdef struct Marks:
    uint8_t is_read, is_due, is_visited

cdef struct Water:
    Maze* maze
    int64_t breaks  # that are left
    uint32_t stride, goal  # of the squares
    Pool* pools
    Marks* marks
    Tile* past  # see `wet_at`
    uint32_t* due  # a stack of squares
    uint32_t* visited  # since the water last rose
    size_t due_count, visited_count


cdef inline uint64_t flood_bytes(Maze* maze) noexcept nogil:
    cdef uint64_t each = sizeof(Pool) + sizeof(Marks) + 8 + 2 * sizeof(Tile) * (maze.breaks + 1)
    return count_squares(maze) * each + 2 * ALIGNMENT


cdef inline Tile* wet_at(Tile* past, Maze* maze, int64_t square, int64_t breaks) noexcept nogil:
    """A square's water, by colour, with so many breaks left. Empty if it did not then change."""
    return past + 2 * (square * (maze.breaks + 1) + breaks)


cdef inline int flood(Work* work, Maze* maze, Tile** past) except -1 nogil:
    """Whether there is a route. It leaves a table for `wet_at`, unless the goal is wet before any
    break: few states could then be left out, so the water stops there."""
    cdef Water water
    cdef int blocks = work.count
    _open(work, &water, maze)
    while water.due_count and not (water.breaks == maze.breaks and _wets_goal(&water)):
        _visit(&water)
        if water.breaks and not water.due_count:
            _rise(&water)
        spend(work, 200)
    cdef bint has_route = _wets_goal(&water), is_whole = maze.breaks and not water.due_count
    past[0] = water.past if is_whole else NULL
    give_back_since(work, blocks + is_whole)
    return has_route


cdef inline int _open(Work* work, Water* water, Maze* maze) except -1 nogil:
    cdef int64_t count = count_squares(maze), stride = stride_of(maze), row, col
    cdef uint32_t start = <uint32_t>square_at(maze, maze.start)
    cdef uint64_t tiles = 2 * count * (maze.breaks + 1)
    water.past = <Tile*>aligned(take_zeros(work, sizeof(Tile) * tiles + ALIGNMENT))
    water.pools = <Pool*>aligned(take_zeros(work, sizeof(Pool) * count + ALIGNMENT))
    water.marks = <Marks*>take_zeros(work, sizeof(Marks) * count)
    water.due = <uint32_t*>take(work, 8 * count)
    water.visited, water.due_count, water.visited_count = water.due + count, 0, 0
    water.maze, water.breaks = maze, maze.breaks
    water.stride, water.goal = <uint32_t>stride, <uint32_t>square_at(maze, maze.goal)
    for row in range(count // stride):
        for col in range(stride):  # the rim seems to be due already, so it never is
            water.marks[row * stride + col].is_due = is_rim(maze, row, col)
    water.pools[start].wet[colour_of(maze.start)] = only(maze.start)
    _wake(water, start, only(maze.start))
    return 0


cdef inline bint _wets_goal(Water* water) noexcept nogil:
    return has_spot(water.pools[water.goal].wet + colour_of(water.maze.goal), water.maze.goal)


cdef inline void _wake(Water* water, uint32_t square, Tile gains) noexcept nogil:
    """If it has any. There is no branch to mispredict."""
    cdef bint is_new = overlap(gains, gains) & (water.marks[square].is_due ^ 1)
    water.due[water.due_count] = square
    water.due_count += is_new
    water.marks[square].is_due |= is_new


cdef inline void _visit(Water* water) noexcept nogil:
    water.due_count -= 1
    cdef uint32_t square = water.due[water.due_count]
    cdef Pool* pool = water.pools + square
    cdef Tile* past = wet_at(water.past, water.maze, square, water.breaks)
    if not water.marks[square].is_read:
        read_walls(water.maze, square, pool.closed)
    water.visited[water.visited_count] = square
    water.visited_count += not water.marks[square].is_visited
    water.marks[square] = Marks(is_read=True, is_due=False, is_visited=True)
    _fill(pool)
    past[0], past[1] = pool.wet[0], pool.wet[1]
    _touch_neighbours(pool, water.stride, 0)
    _touch_neighbours(pool, water.stride, 1)
    _wake_neighbours(water, square)


cdef inline Tile _beside(int colour, Tile others) noexcept nogil:
    """Within one square."""
    cdef Tile none = tile_of_fours(0)
    return any_side(sides_of(colour, others, none, none, none, none))


cdef inline void _fill(Pool* pool) noexcept nogil:
    """Let the water run from each colour to the other in turn, until it stands."""
    cdef Tile black = either(pool.wet[0], but_not(pool.touched[0], pool.closed[0])), fresh
    cdef Tile white = either(pool.wet[1], but_not(pool.touched[1], pool.closed[1]))
    while True:
        white = either(white, but_not(_beside(1, black), pool.closed[1]))
        fresh = but_not(_beside(0, white), either(black, pool.closed[0]))
        if not overlap(fresh, fresh):
            break
        black = either(black, fresh)
    pool.wet[0], pool.wet[1] = black, white
    _add(pool.closed, black)
    _add(pool.closed + 1, white)
    _add(pool.touched, _beside(0, white))
    _add(pool.touched + 1, _beside(1, black))


cdef inline void _touch_neighbours(Pool* pool, int64_t stride, int colour) noexcept nogil:
    cdef Tile wet = pool.wet[1 - colour]
    cdef Sides sides = sides_of(colour, tile_of_fours(0), wet, wet, wet, wet)
    _add((pool - stride).touched + colour, sides.down)
    _add((pool + 1).touched + colour, sides.left)
    _add((pool - 1).touched + colour, sides.right)
    _add((pool + stride).touched + colour, sides.up)


cdef inline void _add(Tile* tile, Tile more) noexcept nogil:
    tile[0] = either(tile[0], more)


cdef inline Tile _touched_but(const Pool* pool, const Tile* others) noexcept nogil:
    """Both colours in one tile, which only tells whether there are any."""
    return either(but_not(pool.touched[0], others[0]), but_not(pool.touched[1], others[1]))


cdef inline void _wake_neighbours(Water* water, uint32_t square) noexcept nogil:
    """Those towards the goal go on top, so on an easy board the water runs straight to it."""
    cdef uint32_t stride = water.stride
    cdef int64_t down = <int64_t>stride * (1 if square // stride < water.goal // stride else -1)
    cdef int64_t right = 1 if square % stride < water.goal % stride else -1
    cdef int64_t steps[4]
    cdef Pool* pool
    cdef int side
    steps[:] = [-right, -down, down, right]
    for side in range(4):
        pool = water.pools + square + steps[side]
        _wake(water, <uint32_t>(square + steps[side]), _touched_but(pool, pool.closed))


cdef inline void _rise(Water* water) noexcept nogil:
    """Spend a break. All the cells that are touched and dry are walls."""
    cdef size_t place
    cdef uint32_t square
    for place in range(water.visited_count):
        square = water.visited[place]
        water.marks[square].is_visited = False
        _cover(water, square - water.stride)
        _cover(water, square - 1)
        _cover(water, square)
        _cover(water, square + 1)
        _cover(water, square + water.stride)
    water.visited_count, water.breaks = 0, water.breaks - 1


cdef inline void _cover(Water* water, uint32_t square) noexcept nogil:
    cdef Pool* pool = water.pools + square
    _wake(water, square, _touched_but(pool, pool.wet))
    _add(pool.wet, pool.touched[0])
    _add(pool.wet + 1, pool.touched[1])
