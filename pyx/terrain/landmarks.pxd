# Making a landmark: Dijkstra's search away from it, with the counts rounded down to 16 bits.

from libc.stdint cimport int64_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy

from core.words cimport lowest_bit
from core.work cimport Work, give_back, spend, take_zeros
from terrain.aim cimport FARTHEST, LANDMARKS, Landmarks
from terrain.calendar cimport PAGE, Calendar, Strides, enter, open_calendar, take_batch, turn_over
from terrain.ground cimport Ground, cell_of, exits_of, moved, strides_on, weight_at
from terrain.heap cimport Entry
from terrain.keys cimport Flood, entry_at, open_flood, spot_in
from walls.maze cimport Spot, Window


cdef inline Spot corner_of(const Ground* ground, int landmark) noexcept nogil:
    """Opposite corners come first."""
    cdef int64_t bottom = ground.maze.rows - 1, end = ground.maze.cols - 1
    return Spot(bottom * (landmark % 2), end * (landmark in (1, 2)))


cdef inline int add_landmark(
    Work* work, Landmarks* landmarks, Ground* ground, int landmark, Spot spot
) except -1 nogil:
    """It makes a new table, since others may be reading the old. False if it would not help."""
    cdef Flood flood
    open_flood(work, &flood, ground, Window(0, 0, ground.maze.rows, ground.maze.cols))
    cdef uint64_t highest = _spread_from(work, &flood, spot)
    if landmark == 0:  # a key is twice a count, which leaves room for the others to be further
        landmarks.shift = 0
        while highest >> landmarks.shift > FARTHEST:
            landmarks.shift += 1
    if highest >> 58 or 1ULL << landmarks.shift > ground.lightest * ground.straight:
        return False  # with so coarse a bound, cells would be queued many times over
    landmarks.distances = _table_with(work, landmarks, &flood, landmark)
    give_back(work, flood.keys)
    return True


cdef inline uint64_t _spread_from(Work* work, Flood* flood, Spot spot) except 0 nogil:
    """It gives about the highest key, and stops long before one could wrap."""
    cdef Ground* ground = flood.ground
    cdef Calendar calendar
    cdef Entry batch[PAGE]
    cdef int count = 1, place
    cdef Strides strides = strides_on(ground)
    open_calendar(work, &calendar, strides, 1)
    flood.keys[cell_of(&flood.plot, spot)] = 1
    enter(work, &calendar, entry_at(flood, spot, 1))
    while count or (turn_over(work, &calendar) and not calendar.floor >> 58):
        count = take_batch(work, &calendar, batch)
        for place in range(count):
            if batch[place].key == flood.keys[batch[place].item]:
                _leave(work, flood, &calendar, batch[place])
    give_back(work, calendar.entries)
    return calendar.floor + strides.most


cdef inline int _leave(Work* work, Flood* flood, Calendar* calendar, Entry entry) except -1 nogil:
    cdef const Ground* ground = flood.ground
    cdef uint32_t exits = exits_of(ground, &flood.plot, entry.item)
    cdef uint64_t key
    cdef uint64_t* known
    cdef int move
    cdef Spot near
    while exits:
        move, exits = lowest_bit(exits), exits & (exits - 1)
        near = moved(spot_in(flood, entry), move, 1)
        key = 2 * weight_at(ground, near.row, near.col)
        key = entry.key + key * (ground.straight if move < 4 else ground.diagonal)
        known = flood.keys + entry.item + flood.steps[move]
        if key <= known[0] - 1:  # an unreached cell's 0 becomes the highest of all
            known[0] = key
            enter(work, calendar, entry_at(flood, near, key))
    return spend(work, 80)


cdef inline uint16_t* _table_with(
    Work* work, const Landmarks* landmarks, const Flood* flood, int landmark
) except NULL nogil:
    cdef int64_t rows = flood.plot.window.rows, cols = flood.plot.window.cols, row, col
    cdef uint16_t* distances = <uint16_t*>take_zeros(work, 2 * LANDMARKS * rows * cols)
    cdef uint64_t units
    if landmark:
        memcpy(distances, landmarks.distances, 2 * LANDMARKS * rows * cols)
    for row in range(rows):
        for col in range(cols):
            units = flood.keys[cell_of(&flood.plot, Spot(row, col))] >> (landmarks.shift + 1)
            distances[LANDMARKS * (row * cols + col) + landmark] = min(units, <uint64_t>FARTHEST)
        spend(work, 4 * cols)
    return distances
