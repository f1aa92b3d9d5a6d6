# A board as stop tables: where a lone marble on each cell rolls to, for each tilt.

from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from core.words cimport pick
from core.work cimport DOWN, LEFT, RIGHT, UP, Work, spend, take
from pieces.layout cimport Layout, open_layout


cdef struct Tray:
    Layout layout
    int* stops[4]  # a cell, or GONE where the marble meets a hole
    int steps[4]


cdef inline int open_tray(
    Tray* tray, const uint8_t* cells, int64_t size, int64_t rows, int64_t cols
) except -1:
    open_layout(&tray.layout, cells, size, rows, cols)
    tray.steps[:] = [<int>cols, -1, 1, -<int>cols]
    return 0


cdef inline int lay_stops(Work* work, Tray* tray) except -1 nogil:
    """A cell's stop is that of the cell ahead. A wall's entry is the cell behind it."""
    cdef int cols = tray.layout.cols, size = tray.layout.size, move
    cdef int* stops = <int*>take(work, 4 * sizeof(int) * <uint64_t>size)
    for move in range(4):
        tray.stops[move] = stops + move * size
    _lay_rows(work, tray)
    _lay_columns(work, tray, UP, 0)
    _lay_columns(work, tray, DOWN, size - cols)
    return 0


cdef inline int _stop(uint8_t letter, int behind, int ahead) noexcept nogil:
    return <int>(pick(letter == c"#", behind, ahead) | (0U - <uint32_t>(letter == c"O")))


cdef inline int _lay_rows(Work* work, Tray* tray) except -1 nogil:
    cdef const uint8_t* cells = tray.layout.cells
    cdef int* lefts = tray.stops[<int>LEFT]
    cdef int* rights = tray.stops[<int>RIGHT]
    cdef int cols = tray.layout.cols, row, first, last, left, right, i
    for row in range(<int>tray.layout.rows):
        left = first = row * cols
        right = last = first + cols - 1
        for i in range(cols):
            lefts[first + i] = left = _stop(cells[first + i], first + i + 1, left)
            rights[last - i] = right = _stop(cells[last - i], last - i - 1, right)
        spend(work, 8 * <uint64_t>cols)
    return 0


cdef inline int _lay_columns(Work* work, Tray* tray, int move, int first) except -1 nogil:
    """Begin with the row that the tilt rolls towards, which starts at the cell `first`."""
    cdef const uint8_t* cells = tray.layout.cells
    cdef int* stops = tray.stops[move]
    cdef int cols = tray.layout.cols, step = tray.steps[move], cell, _
    for cell in range(first, first + cols):
        stops[cell] = _stop(cells[cell], cell - step, cell)
    for _ in range(1, <int>tray.layout.rows):
        first -= step
        for cell in range(first, first + cols):
            stops[cell] = _stop(cells[cell], cell - step, stops[cell + step])
        spend(work, 4 * <uint64_t>cols)
    return 0
