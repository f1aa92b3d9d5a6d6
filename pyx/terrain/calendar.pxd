# Dial's ring of buckets: a queue of cells that hands them out in batches, the lowest bucket first.
#
# A bucket has no order. It is emptied in rounds: what enters it during one waits for the next.
# Where costs range widely, buckets are wider than the cheapest move, as in delta-stepping. A cell
# may then come up in several rounds, so after a few of them the bucket in hand becomes a heap.
#
# A bucket is a chain of pages of `PAGE` entries. A page's first entry links to the page before.

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcpy, memset

from core.words cimport lowest_bit
from core.work cimport Work, take, with_room
from terrain.heap cimport Entry, Heap, is_below, open_heap, pop, push


cdef enum:
    BUCKETS = 4096
    BUCKET_WORDS = 64  # with a bit for each
    MOST_SHIFT = 64 - 12  # the ring then spans every key
    PAGE = 32
    USUAL_SHIFT = 3  # a usual move spans at most 2**3 buckets, or batches would be small
    MOST_ROUNDS = 8
    SORTED_BATCH = 8  # the first of them is surely final, so little work is wasted

cdef struct Strides:  # by how much a move raises a key; only `most` must be a true bound
    uint64_t least, usual, most

cdef struct Calendar:
    int shift  # a bucket is 2**shift wide
    bint is_wide, is_sorted
    int rounds  # of the bucket in hand, if it is wide
    uint64_t floor  # of the bucket in hand
    uint32_t laps  # how often that has wrapped
    Heap heap
    Entry* entries
    size_t count, capacity
    uint32_t free, round  # chains: of the spare pages, and of what is left of this round
    uint64_t filled[BUCKET_WORDS]
    uint32_t ends[BUCKETS]  # of each chain: the place after its last entry, or 0


cdef inline int open_calendar(
    Work* work, Calendar* calendar, Strides strides, uint64_t first_key
) except -1 nogil:
    calendar.shift, calendar.is_wide, calendar.is_sorted, calendar.rounds = 0, False, False, 0
    while strides.least >> (calendar.shift + 1) and calendar.shift < MOST_SHIFT:
        calendar.shift += 1
    while (strides.most >> calendar.shift) + 2 >= BUCKETS or (
        strides.usual >> (calendar.shift + USUAL_SHIFT) and calendar.shift < MOST_SHIFT
    ):
        calendar.shift, calendar.is_wide = calendar.shift + 1, True
    calendar.floor, calendar.laps = (first_key >> calendar.shift) << calendar.shift, 0
    calendar.count, calendar.capacity, calendar.free, calendar.round = 0, 16 * PAGE, 0, 0
    calendar.entries = <Entry*>take(work, sizeof(Entry) * calendar.capacity)
    memset(calendar.filled, 0, sizeof(calendar.filled))
    memset(calendar.ends, 0, sizeof(calendar.ends))
    return open_heap(work, &calendar.heap)


cdef inline int enter(Work* work, Calendar* calendar, Entry entry) except -1 nogil:
    """A key below the floor goes in the bucket in hand."""
    cdef uint64_t key = calendar.floor if is_below(entry.key, calendar.floor) else entry.key
    cdef size_t bucket = (key >> calendar.shift) % BUCKETS
    cdef uint32_t end = calendar.ends[bucket]
    if end % PAGE == 0:
        if calendar.is_sorted and bucket == _in_hand(calendar):
            return push(work, &calendar.heap, entry)
        end = _add_page(work, calendar, end)
        calendar.filled[bucket >> 6] |= 1ULL << (bucket & 63)
    calendar.entries[end], calendar.ends[bucket] = entry, end + 1
    return 0


cdef inline int take_batch(Work* work, Calendar* calendar, Entry* batch) except -1 nogil:
    """It says how many, which is under `PAGE`, and 0 once the bucket in hand is empty."""
    cdef int count = 0
    if calendar.is_wide and not calendar.round and not calendar.is_sorted:
        calendar.rounds += 1
        if calendar.rounds > MOST_ROUNDS:
            _sort_bucket(work, calendar)
    if not calendar.is_sorted:
        return _take_page(calendar, batch)
    while count < SORTED_BATCH and calendar.heap.count:
        batch[count], count = pop(&calendar.heap), count + 1
    return count


cdef inline int turn_over(Work* work, Calendar* calendar) except -1 nogil:
    """Go on to the next bucket that is filled. False if there is none."""
    cdef size_t bucket = _in_hand(calendar), skipped = 0
    cdef uint64_t ahead = calendar.filled[bucket >> 6] >> (bucket & 63)
    while not ahead:
        skipped += 64 - ((bucket + skipped) & 63)
        if skipped > BUCKETS:
            return False
        ahead = calendar.filled[((bucket + skipped) % BUCKETS) >> 6]
    skipped += lowest_bit(ahead)
    cdef uint64_t floor = calendar.floor + (<uint64_t>skipped << calendar.shift)
    calendar.laps += floor < calendar.floor
    calendar.floor, calendar.is_sorted, calendar.rounds = floor, False, 0
    return True


cdef inline size_t _in_hand(Calendar* calendar) noexcept nogil:
    return (calendar.floor >> calendar.shift) % BUCKETS


cdef inline uint32_t _add_page(Work* work, Calendar* calendar, uint32_t end) except 0 nogil:
    """Lengthen the chain that has this end, and give its new one."""
    cdef uint32_t page
    if calendar.free:
        page = calendar.free - 1
        calendar.free = calendar.entries[page].item
    else:
        page, calendar.count = <uint32_t>calendar.count, calendar.count + PAGE
        calendar.entries = <Entry*>with_room(
            work, calendar.entries, &calendar.capacity, calendar.count, sizeof(Entry)
        )
    calendar.entries[page].item = end
    return page + 1


cdef inline int _take_page(Calendar* calendar, Entry* batch) noexcept nogil:
    cdef size_t bucket = _in_hand(calendar)
    if not calendar.round:
        calendar.round, calendar.ends[bucket] = calendar.ends[bucket], 0
        calendar.filled[bucket >> 6] &= ~(1ULL << (bucket & 63))
        if not calendar.round:
            return 0
    cdef uint32_t count = (calendar.round - 1) % PAGE, page = calendar.round - 1 - count
    memcpy(batch, calendar.entries + page + 1, sizeof(Entry) * count)
    calendar.round = calendar.entries[page].item
    calendar.entries[page].item, calendar.free = calendar.free, page + 1
    return count


cdef inline int _sort_bucket(Work* work, Calendar* calendar) except -1 nogil:
    cdef Entry batch[PAGE]
    cdef int count = _take_page(calendar, batch), place
    while count:
        for place in range(count):
            push(work, &calendar.heap, batch[place])
        count = _take_page(calendar, batch)
    calendar.is_sorted = True
    return 0
