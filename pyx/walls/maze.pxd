# A wall board as the kernels get it: one bit a cell, and the route that is asked for.

from libc.stdint cimport int64_t, uint8_t, uint64_t

from core.words cimport load_word


cdef struct Spot:
    int64_t row, col

cdef struct Maze:
    const uint8_t* bits  # 1 for a wall, row after row, then eight bytes of padding
    int64_t rows, cols, breaks
    Spot start, goal

cdef struct Window:  # the part of the board that a method looks at
    int64_t top, left, rows, cols


cdef inline bint is_wall(const Maze* maze, int64_t row, int64_t col) noexcept nogil:
    cdef int64_t cell = row * maze.cols + col
    return (maze.bits[cell >> 3] >> (cell & 7)) & 1


cdef inline uint64_t walls_from(Maze* maze, int64_t row, int64_t col) noexcept nogil:
    """64 cells, beginning at this one. They may run on into the next row."""
    cdef int64_t cell = row * maze.cols + col
    cdef const uint8_t* at = maze.bits + (cell >> 3)
    return (load_word(at) >> (cell & 7)) | (<uint64_t>at[8] << 1 << (63 - (cell & 7)))


cdef inline int64_t gap(int64_t a, int64_t b) noexcept nogil:
    return max(a, b) - min(a, b)


cdef inline int64_t manhattan(Maze* maze) noexcept nogil:
    return gap(maze.start.row, maze.goal.row) + gap(maze.start.col, maze.goal.col)


cdef inline Window around(Maze* maze, Spot a, Spot b, int64_t margin) noexcept nogil:
    """The box of two spots, grown by `margin` on each side as far as the board goes."""
    cdef Window window
    margin = min(margin, maze.rows + maze.cols)
    window.top = max(0, min(a.row, b.row) - margin)
    window.left = max(0, min(a.col, b.col) - margin)
    window.rows = min(maze.rows, max(a.row, b.row) + margin + 1) - window.top
    window.cols = min(maze.cols, max(a.col, b.col) + margin + 1) - window.left
    return window


cdef inline int64_t area(Window window) noexcept nogil:
    return window.rows * window.cols
