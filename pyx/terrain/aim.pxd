# A lower bound on the way from the start to a cell, by which A* aims.
#
# One bound is the way with nothing in it, at the cheapest cost. Landmarks give another. From one of
# them, the cheapest way to the cell is no dearer than a way through the start. So the start is at
# least as far from the cell as it is nearer to the landmark. That holds too when both are capped.

from libc.stdint cimport int32_t, int64_t, uint16_t, uint64_t

from terrain.ground cimport Ground, open_way
from walls.maze cimport Spot


cdef enum:
    LANDMARKS = 4
    FARTHEST = 0xFFFF

cdef struct Landmarks:
    uint16_t* distances  # to each cell from each landmark, rounded down; NULL if there are none
    int shift  # they are in units that count 2**shift

cdef struct Aim:
    Spot start
    uint64_t straight, diagonal  # the least that such a move counts
    int64_t cols
    Landmarks landmarks
    int32_t to_start[LANDMARKS]  # rounded up


cdef inline Aim aim_at(const Ground* ground, Spot start, Landmarks landmarks) noexcept nogil:
    cdef Aim aim
    cdef int landmark
    aim.start, aim.cols, aim.landmarks = start, ground.maze.cols, landmarks
    aim.straight = ground.lightest * ground.straight
    aim.diagonal = ground.lightest * ground.diagonal or 2 * aim.straight
    for landmark in range(LANDMARKS if landmarks.distances else 0):
        aim.to_start[landmark] = _distances_at(&aim, start)[landmark] + (landmarks.shift > 0)
    return aim


cdef inline const uint16_t* _distances_at(const Aim* aim, Spot spot) noexcept nogil:
    return aim.landmarks.distances + LANDMARKS * (spot.row * aim.cols + spot.col)


cdef inline uint64_t least_count(const Aim* aim, Spot spot) noexcept nogil:
    cdef uint64_t count = open_way(spot, aim.start, aim.straight, aim.diagonal)
    cdef int32_t units = 0
    cdef int landmark
    if aim.landmarks.distances == NULL:
        return count
    for landmark in range(LANDMARKS):
        units = max(units, _distances_at(aim, spot)[landmark] - aim.to_start[landmark])
    return max(count, <uint64_t>units << aim.landmarks.shift)
