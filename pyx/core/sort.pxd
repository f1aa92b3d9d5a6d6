# Sorting a state's like pieces, which are usually few and always below 2**31.

from libc.stdint cimport uint32_t
from libc.stdlib cimport qsort


cdef inline void sort_small(uint32_t* pieces, int count) noexcept nogil:
    """A few pieces sort quickest by insertion, with min and max in place of branches."""
    cdef int i, j
    cdef uint32_t piece, other
    if count > 32:
        qsort(pieces, count, 4, _compare)
        return
    for i in range(1, count):
        piece = pieces[i]
        for j in range(i):
            other = pieces[j]
            pieces[j] = min(piece, other)
            piece = max(piece, other)
        pieces[i] = piece


cdef inline int _compare(const void* a, const void* b) noexcept nogil:
    return <int>(<const uint32_t*>a)[0] - <int>(<const uint32_t*>b)[0]
