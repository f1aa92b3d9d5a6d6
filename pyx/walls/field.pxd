# The distance field: a BFS with dominance from any number of sources, level by level.
#
# No path is wanted, so of the walkers that reach a cell in one level only the strongest goes on.

from libc.stdint cimport int64_t, uint32_t
from libc.string cimport memmove, memset

from core.frontier cimport Queue, open_queue, reserve, waiting
from core.work cimport Work, spend
from walls.maze cimport Maze, Spot, Window
from walls.records cimport (
    CHUNK, Record, Walker, enter, full_strength, lay_records, record_at, walkers
)


cdef inline int fill_field(
    Work* work, Maze* maze, Record* records, const int64_t[::1] sources, int64_t limit,
    uint32_t* field,
) except -1 nogil:
    """`field` has an item for each record. It ends with the board's cells at its front."""
    cdef Window board = Window(0, 0, maze.rows, maze.cols)
    cdef uint32_t stride = <uint32_t>maze.cols + 1, distance = 0, cell
    cdef Queue queue
    cdef int64_t i
    lay_records(work, maze, board, records)
    for i in range(1, maze.rows + 1):
        memset(field + i * stride, 0xFF, 4 * maze.cols)
        spend(work, 4 * stride)
    open_queue(work, &queue)
    for i in range(sources.shape[0]):
        cell = record_at(board, Spot(sources[i] // maze.cols, sources[i] % maze.cols))
        reserve(work, &queue, 1)
        queue.tail += enter(records, walkers(&queue) + queue.tail, cell, full_strength(maze), True)
    while waiting(&queue):
        _keep_strongest(records, &queue, field, distance)
        if distance == limit:
            break
        _spread(work, records, stride, &queue)
        distance += 1
    for i in range(maze.rows):
        memmove(field + i * maze.cols, field + (i + 1) * stride, 4 * maze.cols)
        spend(work, stride)
    return 0


cdef inline void _keep_strongest(
    Record* records, Queue* queue, uint32_t* field, uint32_t distance
) noexcept nogil:
    cdef Walker* level = walkers(queue)
    cdef uint32_t cell, strength
    cdef size_t kept = queue.head, i
    for i in range(queue.head, queue.tail):
        cell, strength = level[i].cell, level[i].strength
        level[kept].cell, level[kept].strength = cell, strength
        kept += strength + 3 * (records[cell] & 1) == records[cell]
        field[cell] = min(field[cell], distance)  # as unsigned, -1 is the largest
    queue.tail = kept


cdef inline int _spread(Work* work, Record* records, uint32_t stride, Queue* queue) except -1 nogil:
    cdef size_t left = waiting(queue), count, i
    cdef Walker* head
    cdef Walker* tail
    cdef uint32_t cell, strength
    while left:
        count = min(left, <size_t>CHUNK)
        reserve(work, queue, 4 * count)
        head, tail = walkers(queue) + queue.head, walkers(queue) + queue.tail
        for i in range(count):
            cell, strength = head[i].cell, head[i].strength
            tail += enter(records, tail, cell + stride, strength, False)
            tail += enter(records, tail, cell - 1, strength, False)
            tail += enter(records, tail, cell + 1, strength, False)
            tail += enter(records, tail, cell - stride, strength, False)
        queue.head, queue.tail, left = queue.head + count, tail - walkers(queue), left - count
        work.states += count
        spend(work, 40 * count)
    return 0
