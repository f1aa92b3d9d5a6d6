# The memory of tiles.pxd: a stack of tiles for each square of 16 by 16 that the search has come to.
#
# A stack has a plane for each number of breaks, and a spare one on top. That one is full, so that
# the last plane breaks no wall, and its `move[0]` holds the square's floor.

from libc.stdint cimport int16_t, int64_t, uint64_t, uintptr_t
from libc.string cimport memset

from core.tile cimport Tile, add_cells
from core.words cimport low_bits
from core.work cimport Work, spend, take
from walls.maze cimport Maze, Spot, walls_from


cdef struct Plane:
    Tile reached
    Tile move[2]  # the two bits of each cell's move

cdef struct Span:  # of planes; both are 0 if it is empty, and the larger of each covers two spans
    int16_t end  # one past the last
    int16_t depth  # of the first, counted down from the spare plane

cdef struct Square:
    Plane* planes  # until its first visit, the empty stack
    Span due[2]  # at the next even level, and at the next odd one

cdef struct Stacks:
    Maze* maze
    Square* squares  # the rim square that ends a row also comes before the next one
    int64_t stride
    Plane* empty
    Plane* unused
    size_t left  # how many more stacks there is room for


cdef inline uint64_t count_squares(Maze* maze) noexcept nogil:
    return ((maze.rows + 15) // 16 + 2) * ((maze.cols + 15) // 16 + 1)


cdef inline uint64_t stack_bytes(Maze* maze) noexcept nogil:
    return sizeof(Plane) * (maze.breaks + 2)


cdef inline int open_stacks(Work* work, Stacks* stacks, Maze* maze, uint64_t most) except -1 nogil:
    """With room for `most` of them. A page that they never use costs nothing."""
    cdef int64_t count = count_squares(maze), stride = (maze.cols + 15) // 16 + 1, number
    cdef Square* squares = <Square*>take(work, sizeof(Square) * count)
    cdef char* block = <char*>take(work, stack_bytes(maze) * (most + 1) + sizeof(Tile))
    cdef Plane* empty = <Plane*>(block + (0 - <uintptr_t>block) % sizeof(Tile))
    memset(empty, 0, stack_bytes(maze))
    for number in range(count):
        squares[number].planes = empty
        _set_due(squares + number, number < stride or number >= count - stride)
    for number in range(1, count // stride):
        _set_due(squares + number * stride - 1, True)
    stacks[0] = Stacks(maze, squares, stride, empty, empty + maze.breaks + 2, most)
    return 0


cdef inline void _set_due(Square* square, bint is_rim) noexcept nogil:
    """A square of the rim seems to be queued already, so it never is."""
    square.due[0] = square.due[1] = Span(is_rim, 0)


cdef inline Square* square_of(Stacks* stacks, Spot spot) noexcept nogil:
    return stacks.squares + ((spot.row >> 4) + 1) * stacks.stride + (spot.col >> 4)


cdef inline Tile* floor_of(Plane* planes, int64_t count) noexcept nogil:
    """`count` is of the planes below the spare one."""
    return planes[count].move


cdef inline int add_stack(Work* work, Stacks* stacks, Square* square) except -1 nogil:
    """False if there is no room. Cells off the board count as walls: a route through them is
    longer than one beside them."""
    cdef Maze* maze = stacks.maze
    cdef int64_t number = square - stacks.squares, row
    cdef int64_t top = 16 * (number // stacks.stride - 1), left = 16 * (number % stacks.stride)
    cdef uint64_t columns = low_bits(min(16, maze.cols - left))
    if not stacks.left:
        return False
    square.planes = stacks.unused
    stacks.unused, stacks.left = stacks.unused + maze.breaks + 2, stacks.left - 1
    memset(square.planes, 0, stack_bytes(maze))
    memset(&square.planes[maze.breaks + 1].reached, 0xFF, sizeof(Tile))
    cdef Tile* floor = floor_of(square.planes, maze.breaks + 1)
    for row in range(top, min(top + 16, maze.rows)):
        add_cells(floor, row, ~walls_from(maze, row, left) & columns)
    spend(work, 100 + stack_bytes(maze))
    return True
