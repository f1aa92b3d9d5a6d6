# One red and one blue: a BFS over the nodes of segments.pxd, from both ends.
#
# The side whose next level is the cheaper takes one more, so the first time that they meet gives
# the length, and a side that runs out proves that there is no solution. The forward queue is in
# the order of the move strings. So the answer runs through the first node in it that the search
# back has met, and from there takes the first letter down each level of that search.

from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from core.frontier cimport Queue, open_queue, pop, reserve, waiting
from core.search cimport VERTICAL
from core.trail cimport Trail, open_trail, reserve_trail, spell
from core.work cimport RIGHT, UNSOLVABLE, Work, letter_of, solved, spend
from marbles.back cimport Back, first_end, open_back, step_back
from marbles.marks cimport BACKWARD, FORWARD, Marks, mark, open_marks
from marbles.segments cimport SUNK, Node, Segments, lay_segments, move_to, tilt_node
from pieces.layout cimport Layout


cdef struct Meeting:
    Segments segments
    Marks marks
    Queue queue  # the forward search's last level
    Trail trail
    Back back
    size_t place  # in the queue, of the node where they meet


cdef inline int search_segments(
    Work* work, Layout* layout, int red, int blue, int64_t limit, bint from_both_ends
) except -1 nogil:
    cdef Meeting meeting
    lay_segments(work, &meeting.segments, layout, red, blue)
    open_marks(work, &meeting.marks, &meeting.segments)
    open_queue(work, &meeting.queue)
    open_trail(work, &meeting.trail)
    open_back(&meeting.back, &meeting.segments, &meeting.marks)
    cdef bint has_met = _first_tilts(work, &meeting)
    work.depth = 1
    while not has_met and work.depth < limit and waiting(&meeting.queue) and meeting.back.price:
        if from_both_ends and meeting.back.price < waiting(&meeting.queue):
            step_back(work, &meeting.back)
            has_met = meeting.back.has_met and _find_first_met(work, &meeting)
        else:
            has_met = _step_forward(work, &meeting)
        work.depth += 1
    return _spell_both_ways(work, &meeting) if has_met and limit else UNSOLVABLE


cdef inline Node _node_of(uint64_t state) noexcept nogil:
    return Node(<uint32_t>(state >> 32), <uint32_t>state)


cdef inline int _first_tilts(Work* work, Meeting* meeting) except -1 nogil:
    """The start is the one position from which all four moves matter."""
    cdef int move
    meeting.trail.masks[0], meeting.trail.count, work.states = 0, 1, 1
    for move in range(4):
        if _tilt(work, meeting, meeting.segments.starts[(VERTICAL >> move) & 1], move >= RIGHT):
            return True
    return False


cdef inline int _step_forward(Work* work, Meeting* meeting) except -1 nogil:
    """True as soon as it meets the other side."""
    cdef size_t count = waiting(&meeting.queue), _
    cdef Node node
    reserve_trail(work, &meeting.trail, count)
    for _ in range(count):
        reserve(work, &meeting.queue, 2)
        node = _node_of(pop(&meeting.queue))
        meeting.trail.masks[meeting.trail.count] = 0
        meeting.trail.count += 1
        if _tilt(work, meeting, node, 0) or _tilt(work, meeting, node, 1):
            return True
        spend(work, 100)
    return False


cdef inline int _tilt(Work* work, Meeting* meeting, Node node, int end) except -1 nogil:
    """Queue the result if it is new. True if it wins, or the search back has been there."""
    cdef Node after
    if not tilt_node(meeting.segments.table, node, end, &after):
        return False
    cdef int had = BACKWARD if after.red == SUNK else mark(work, &meeting.marks, after, FORWARD)
    cdef bint is_new = not had & FORWARD
    meeting.place = meeting.queue.tail
    meeting.queue.states[meeting.place] = (<uint64_t>after.red << 32) | after.blue
    meeting.queue.tail += is_new
    meeting.trail.masks[meeting.trail.count - 1] |= <uint8_t>(is_new << move_to(node.red % 2, end))
    work.states += is_new
    return had == BACKWARD


cdef inline int _find_first_met(Work* work, Meeting* meeting) except -1 nogil:
    cdef uint64_t* states = meeting.queue.states
    meeting.place = meeting.queue.head
    while not mark(work, &meeting.marks, _node_of(states[meeting.place]), FORWARD) & BACKWARD:
        meeting.place += 1
        spend(work, 50)
    return True


cdef inline int _spell_both_ways(Work* work, Meeting* meeting) except -1 nogil:
    """The trail spells its part at its own end, and the rest follows there."""
    cdef Node node = _node_of(meeting.queue.states[meeting.place])
    cdef size_t count = meeting.back.levels, made
    cdef int axis
    reserve_trail(work, &meeting.trail, count)
    spell(work, &meeting.trail, work.states, work.states - (meeting.queue.tail - meeting.place))
    cdef uint8_t* rest = meeting.trail.masks + meeting.trail.count
    for made in range(count):
        axis = node.red % 2
        rest[made] = letter_of(move_to(axis, first_end(&meeting.back, &node)))
    return solved(work, work.moves, work.length + count)
