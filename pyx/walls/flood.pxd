# Where the start's breaks can take a walker, however many moves it needs.
#
# That needs no levels, so one visit fills a square, at a small part of a BFS's cost. Water from the
# start covers all the floor that it can. Then it rises over the walls that it touches, once for
# each break, and runs on. If the goal stays dry, there is no route. And no route stands with j
# breaks left on a cell that was still dry at j, so a search from the goal can leave that out.

from libc.stdint cimport int64_t, uint32_t, uint64_t
from libc.string cimport memset

from core.tile cimport ALIGNMENT, Tile, aligned, but_not, either, overlap, tile_of_fours
from core.work cimport Work, spend, take, take_zeros
from walls.maze cimport Maze
from walls.squares cimport (
    Sides, any_side, colour_of, count_squares, has_spot, is_rim, only, read_walls, sides_of,
    square_at, stride_of
)


cdef enum:  # estimates, by which the flood keeps pace with a search
    FILL_TIME = 100  # nanoseconds for a visit
    FRESH_BYTES = 2  # of new pages, that the system gives in a nanosecond

cdef struct Pool:  # a square's cells: the black ones, of colour 0, and the white
    Tile touched[2]  # beside the water
    Tile closed[2]  # walls, and floor that is wet
    Tile wet[2]

cdef struct Marks:
    Tile* past  # see `wet_at`; NULL until the first visit
    bint is_due, is_visited

cdef struct Water:
    Maze* maze
    int64_t breaks  # that are left
    int64_t time  # that it has taken, by those estimates
    bint is_whole  # it has covered all that it can
    uint32_t stride, goal  # of the squares
    Pool* pools
    Marks* marks
    Tile* unused  # for the squares' pasts
    uint32_t* due  # a stack of squares; empty once the flood is over
    uint32_t* visited  # since the water last rose
    size_t due_count, visited_count


cdef inline uint64_t _past_bytes(Maze* maze) noexcept nogil:
    return 2 * sizeof(Tile) * (maze.breaks + 1)


cdef inline uint64_t flood_bytes(Maze* maze) noexcept nogil:
    cdef uint64_t each = sizeof(Pool) + sizeof(Marks) + 2 * sizeof(uint32_t) + _past_bytes(maze)
    return count_squares(maze) * each + 2 * ALIGNMENT


cdef inline Tile wet_at(Water* water, int64_t square, int64_t breaks, int colour) noexcept nogil:
    """The water with so many breaks left, if the square had a visit then. So the whole of it is
    the union for that number and all higher ones."""
    cdef Tile* past = water.marks[square].past
    return past[2 * breaks + colour] if past else tile_of_fours(0)


cdef inline int open_flood(Work* work, Water* water, Maze* maze) except -1 nogil:
    cdef int64_t count = count_squares(maze), stride = stride_of(maze), row, col
    cdef uint32_t start = <uint32_t>square_at(maze, maze.start)
    water.unused = <Tile*>aligned(take(work, _past_bytes(maze) * count + ALIGNMENT))
    water.pools = <Pool*>aligned(take_zeros(work, sizeof(Pool) * count + ALIGNMENT))
    water.marks = <Marks*>take(work, sizeof(Marks) * count)
    water.due = <uint32_t*>take(work, 2 * sizeof(uint32_t) * count)
    water.visited, water.due_count, water.visited_count = water.due + count, 0, 0
    water.maze, water.breaks, water.time = maze, maze.breaks, 0
    water.stride, water.goal = <uint32_t>stride, <uint32_t>square_at(maze, maze.goal)
    for row in range(count // stride):
        for col in range(stride):  # the rim seems to be due already, so it never is
            water.marks[row * stride + col] = Marks(NULL, is_rim(maze, row, col), False)
        spend(work, 5 * stride)
    water.pools[start].wet[colour_of(maze.start)] = only(maze.start)
    _wake(water, start, only(maze.start))
    return 0


cdef inline int run_flood(Work* work, Water* water, int64_t time) except -1 nogil:
    """Go on until it has taken `time` in all. False if that shows that there is no route.

    If the goal is wet before any break, few states could be left out, so it stops for good.
    """
    while water.due_count and water.time < time:
        _visit(work, water)
        if water.breaks == water.maze.breaks and _wets_goal(water):
            water.due_count = 0
        elif not water.due_count:
            if water.breaks:
                _rise(work, water)
            water.is_whole = not water.due_count
    return not water.is_whole or _wets_goal(water)


cdef inline bint _wets_goal(Water* water) noexcept nogil:
    return has_spot(water.pools[water.goal].wet + colour_of(water.maze.goal), water.maze.goal)


cdef inline void _wake(Water* water, uint32_t square, Tile gains) noexcept nogil:
    """Make a square due if it gains any cell, with no branch to mispredict."""
    cdef bint is_new = overlap(gains, gains) & (water.marks[square].is_due ^ 1)
    water.due[water.due_count] = square
    water.due_count += is_new
    water.marks[square].is_due |= is_new


cdef inline int _visit(Work* work, Water* water) except -1 nogil:
    water.due_count -= 1
    cdef uint32_t square = water.due[water.due_count]
    cdef Pool* pool = water.pools + square
    cdef Marks* marks = water.marks + square
    cdef int64_t time = FILL_TIME
    if not marks.past:
        read_walls(water.maze, square, pool.closed)
        marks.past = <Tile*>memset(water.unused, 0, _past_bytes(water.maze))
        water.unused += 2 * (water.maze.breaks + 1)
        time += _past_bytes(water.maze) // FRESH_BYTES
    water.visited[water.visited_count] = square
    water.visited_count += not marks.is_visited
    marks.is_due, marks.is_visited = False, True
    _fill(pool)
    marks.past[2 * water.breaks], marks.past[2 * water.breaks + 1] = pool.wet[0], pool.wet[1]
    _touch_neighbours(pool, water.stride, 0)
    _touch_neighbours(pool, water.stride, 1)
    _wake_neighbours(water, square)
    water.time += time
    return spend(work, 2 * time)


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


cdef inline int _rise(Work* work, Water* water) except -1 nogil:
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
        spend(work, 30)
    water.visited_count, water.breaks = 0, water.breaks - 1
    return 0


cdef inline void _cover(Water* water, uint32_t square) noexcept nogil:
    cdef Pool* pool = water.pools + square
    _wake(water, square, _touched_but(pool, pool.wet))
    _add(pool.wet, pool.touched[0])
    _add(pool.wet + 1, pool.touched[1])
