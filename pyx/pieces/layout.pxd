# A coins or marbles board as the kernels get it: the judges' letters, row after row.

from libc.stdint cimport int64_t, uint8_t, uint32_t
from libc.string cimport memchr


cdef enum:
    GONE = -1  # in place of a cell: the piece has left the board, or there is no such piece

cdef struct Layout:
    const uint8_t* cells
    uint32_t rows, cols, size


cdef inline int open_layout(
    Layout* layout, const uint8_t* cells, int64_t size, int64_t rows, int64_t cols
) except -1:
    if not (0 < rows <= size and 0 < cols <= size <= (1 << 28) and rows * cols == size):
        raise ValueError("the cells do not fill the board")
    layout[0] = Layout(cells, <uint32_t>rows, <uint32_t>cols, <uint32_t>size)
    return 0


cdef inline int find(Layout* layout, uint8_t letter, int after) noexcept nogil:
    """The next cell past `after` that holds `letter`, or GONE. Pass GONE for the first one."""
    cdef const void* found = memchr(layout.cells + (after + 1), letter, layout.size - (after + 1))
    return GONE if found == NULL else <int>(<const uint8_t*>found - layout.cells)
