# Wall break, 256 cells at a time: a BFS from the goal over tiles of 16 by 16.
#
# Plane j holds the cells from which the goal has been reached, by a walker who enters them with j
# breaks. Each level adds the neighbours of plane j: its floor to plane j, and its walls to plane
# j + 1. A level's cells are all of one colour of the chessboard, and read only the other colour, so
# tiles can change in place. Each new cell keeps the first of D, L, R and U that leads into the
# plane, which is the first that leads one move nearer. The answer follows those from the start.

from libc.stdint cimport int16_t, int64_t, uint64_t

from core.tile cimport (
    Tile, add_cells, both, but_not, count_cells, either, holds, overlap, seen_above, seen_below,
    seen_left, seen_right, tile_of, tile_of_fours
)
from core.words cimport prefetch
from core.work cimport (
    DOWN, LEFT, RIGHT, UNDECIDED, UNSOLVABLE, UP, Work, has_room, letter_of, solved, spend, take
)
from walls.maze cimport Maze, Spot, is_wall
from walls.stacks cimport (
    Plane, Span, Square, Stacks, add_stack, count_squares, floor_of, open_stacks, square_of,
    stack_bytes
)


ctypedef int (*TileSearch)(Work* work, Maze* maze, int64_t limit, bint patient) except -1 nogil

cdef enum:
    MOST_TILE_BREAKS = 255
    SQUARE_BYTES = 32  # a Square, and its place in two queues
    WIDE = 128  # squares; a level with more outgrows the first cache
    SAMPLE = 16  # one level in so many is weighed against the BFS

cdef enum:  # in nanoseconds
    CELL_TIME = 7  # of the BFS
    PLANE_TIME = 8
    VISIT_TIME = 10

cdef struct Level:  # what a visit needs
    int64_t number  # moves from the goal
    int64_t stride, planes
    Square** queue  # of the squares that are due at the next level
    size_t count
    int64_t credit  # nanoseconds that the search is ahead of the BFS by; it gives up at 0

cdef struct Wave:
    Stacks stacks
    Level level
    Square** spare_queue


cdef inline int search_tiles(Work* work, Maze* maze, int64_t limit, bint patient) except -1 nogil:
    """A `patient` search gives up only for want of memory."""
    cdef Wave wave
    work.method = "tiles"
    if not _open(work, &wave, maze):
        return UNDECIDED
    cdef Square* start = square_of(&wave.stacks, maze.start)
    while not holds(&start.planes[maze.breaks].reached, maze.start.row, maze.start.col):
        if not wave.level.count or wave.level.number == limit:
            return UNSOLVABLE
        if not _take_level(work, &wave) or (wave.level.credit < 0 and not patient):
            return UNDECIDED
    return _walk(work, &wave.stacks, wave.level.number)


cdef inline int _open(Work* work, Wave* wave, Maze* maze) except -1 nogil:
    """False if there is no room, for the BFS may need less."""
    cdef uint64_t count = count_squares(maze), size = stack_bytes(maze)
    cdef int64_t planes = maze.breaks + 1, plane
    if not has_room(work, 2 * SQUARE_BYTES * count + 8 * size):
        return False
    cdef uint64_t most = min(count, (work.memory - work.used) // 2 // size - 2)
    cdef Square** queues = <Square**>take(work, 2 * sizeof(Square*) * count)
    open_stacks(work, &wave.stacks, maze, most)
    wave.level = Level(0, wave.stacks.stride, planes, queues, 0, 10_000 + 8 * count)
    wave.spare_queue = queues + count
    cdef Square* goal = square_of(&wave.stacks, maze.goal)
    add_stack(work, &wave.stacks, goal)
    for plane in range(planes):
        add_cells(&goal.planes[plane].reached, maze.goal.row, 1 << (maze.goal.col & 15))
    _wake_around(&wave.level, goal, goal.planes[0].reached, Span(planes, planes))
    return True


cdef inline int _take_level(Work* work, Wave* wave) except -1 nogil:
    """False if the stacks have run out of room."""
    cdef Level level = wave.level  # the compiler knows that no tile overwrites a copy
    cdef Square** queue = level.queue
    cdef size_t count = level.count, place
    for place in range(count):
        if queue[place].planes == wave.stacks.empty:
            if not add_stack(work, &wave.stacks, queue[place]):
                return False
    level.number, level.queue, level.count = level.number + 1, wave.spare_queue, 0
    cdef Tile colour = _colour_of(wave.stacks.maze.goal, level.number)
    for place in range(count):
        if count > WIDE:
            _expect(&level, queue[min(place + 4, count - 1)])
        _visit(&level, queue[place], colour)
    wave.level, wave.spare_queue = level, queue
    spend(work, count * (20 + level.planes))
    return True


cdef inline Tile _colour_of(Spot goal, int64_t level) noexcept nogil:
    cdef uint64_t even_cells = 0xAAAA5555AAAA5555ULL
    return tile_of_fours(~even_cells if (goal.row + goal.col + level) & 1 else even_cells)


cdef inline void _expect(Level* level, Square* square) noexcept nogil:
    """Start to fetch what a visit will begin with."""
    cdef int64_t plane = level.planes - square.due[level.number & 1].depth
    prefetch(floor_of(square.planes, level.planes))
    prefetch(square.planes + plane)
    prefetch(square.planes + plane + 1)
    prefetch((square + level.stride).planes + plane)
    prefetch((square - level.stride).planes + plane)


cdef inline void _visit(Level* level, Square* square, Tile colour) noexcept nogil:
    """Spread the planes that are due. Those that gain are due again, and so is the one above."""
    cdef Plane* here = square.planes
    cdef Plane* below = (square + level.stride).planes
    cdef Plane* left = (square - 1).planes
    cdef Plane* right = (square + 1).planes
    cdef Plane* above = (square - level.stride).planes
    cdef Tile floor = both(colour, floor_of(here, level.planes)[0]), walls = but_not(colour, floor)
    cdef Tile gained = tile_of_fours(0), fresh
    cdef Span due = square.due[level.number & 1]
    cdef int64_t first = level.planes - due.depth, last = 0, plane
    square.due[level.number & 1] = Span(0, 0)
    for plane in range(first, due.end):
        fresh = _spread(
            here + plane, below[plane].reached, left[plane].reached, right[plane].reached,
            above[plane].reached, floor, walls,
        )
        gained = either(gained, fresh)
        first += not overlap(gained, gained)  # a branch would be mispredicted
        last = max(last, plane * overlap(fresh, fresh))
        if level.number % SAMPLE == 0:
            level.credit += SAMPLE * (CELL_TIME * count_cells(fresh) - PLANE_TIME)
    level.credit -= VISIT_TIME
    _wake_around(level, square, gained, Span(min(last + 2, level.planes), level.planes - first))


cdef inline Tile _spread(
    Plane* plane, Tile below, Tile left, Tile right, Tile above, Tile floor, Tile walls
) noexcept nogil:
    """Add the neighbours of a plane's cells, and return those that are new."""
    cdef Tile here = plane[0].reached, higher = plane[1].reached
    cdef Tile by_down = seen_below(here, below), by_left = seen_left(here, left)
    cdef Tile by_right = seen_right(here, right), by_up = seen_above(here, above)
    cdef Tile unreached = either(but_not(floor, here), but_not(walls, higher))
    cdef Tile fresh = both(unreached, either(either(by_down, by_left), either(by_right, by_up)))
    plane[0].reached = either(here, both(fresh, floor))
    plane[1].reached = either(higher, both(fresh, walls))
    cdef Tile right_or_up = but_not(fresh, either(by_down, by_left))
    cdef Tile left_or_up = but_not(fresh, either(by_down, but_not(by_right, by_left)))
    plane.move[0] = either(plane.move[0], left_or_up)
    plane.move[1] = either(plane.move[1], right_or_up)
    return fresh


cdef inline void _wake_around(Level* level, Square* square, Tile fresh, Span span) noexcept nogil:
    """Queue the square, and each neighbour whose edge the fresh cells touch."""
    _wake(level, square - level.stride, span, overlap(fresh, tile_of(0xFFFF, 0, 0, 0)))
    _wake(level, square - 1, span, overlap(fresh, tile_of_fours(0x0001000100010001ULL)))
    _wake(level, square, span, overlap(fresh, fresh))
    _wake(level, square + 1, span, overlap(fresh, tile_of_fours(0x8000800080008000ULL)))
    _wake(level, square + level.stride, span, overlap(fresh, tile_of(0, 0, 0, 0xFFFFULL << 48)))


cdef inline void _wake(Level* level, Square* square, Span span, bint is_touched) noexcept nogil:
    """With no branch to mispredict."""
    cdef Span* due = square.due + (~level.number & 1)
    level.queue[level.count] = square
    level.count += is_touched & (due.end == 0)
    due.end = max(due.end, <int16_t>(span.end & -is_touched))
    due.depth = max(due.depth, <int16_t>(span.depth & -is_touched))


cdef inline int _walk(Work* work, Stacks* stacks, int64_t length) except -1 nogil:
    cdef Spot spot = stacks.maze.start
    cdef int64_t breaks = stacks.maze.breaks, made
    cdef Tile* bits
    cdef int move
    if not has_room(work, length):
        return UNDECIDED
    cdef char* moves = <char*>take(work, length)
    for made in range(length):
        bits = square_of(stacks, spot).planes[breaks].move
        move = holds(bits, spot.row, spot.col) + 2 * holds(bits + 1, spot.row, spot.col)
        moves[made] = letter_of(move)
        spot.row += (move == DOWN) - (move == UP)
        spot.col += (move == RIGHT) - (move == LEFT)
        breaks -= is_wall(stacks.maze, spot.row, spot.col)
        spend(work, 20)
    return solved(work, moves, length)
