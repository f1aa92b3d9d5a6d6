# Queues of cells, the lowest key first.
#
# Keys may wrap round 2**64. Those in a queue are always within 2**63 of each other, so the sign of
# a difference still orders them, and no route is too long.
#
# `Calendar` is Dial's ring of buckets. Where a bucket is no wider than the cheapest move, it is
# emptied first in, first out. Where costs range too widely for that, the bucket in hand is a heap.

from libc.stdint cimport int64_t, uint32_t, uint64_t
from libc.string cimport memset

from core.words cimport lowest_bit
from core.work cimport Work, take, with_room


cdef enum:
    BUCKETS = 4096
    BUCKET_WORDS = 64  # with a bit for each

cdef struct Entry:
    uint64_t key
    uint32_t item
    uint32_t later  # the next entry of its bucket, or of the free list; 0 for none

cdef struct Heap:
    Entry* entries
    size_t count, capacity

cdef struct Calendar:
    int shift  # a bucket is 2**shift wide
    bint is_sorted
    uint64_t floor  # of the bucket in hand
    uint32_t laps  # how often that has wrapped
    Heap heap
    Entry* entries
    size_t count, capacity
    uint32_t free
    uint64_t filled[BUCKET_WORDS]
    uint32_t firsts[BUCKETS]  # of the filled buckets alone, so that nothing needs clearing
    uint32_t lasts[BUCKETS]


cdef inline bint is_below(uint64_t key, uint64_t other) noexcept nogil:
    return <int64_t>(key - other) < 0


cdef inline int open_heap(Work* work, Heap* heap) except -1 nogil:
    heap.count, heap.capacity = 0, 64
    heap.entries = <Entry*>take(work, sizeof(Entry) * heap.capacity)
    return 0


cdef inline int push(Work* work, Heap* heap, Entry entry) except -1 nogil:
    heap.count += 1
    if heap.count >= heap.capacity:
        heap.entries = <Entry*>with_room(
            work, heap.entries, &heap.capacity, heap.count + 1, sizeof(Entry)
        )
    _raise(heap.entries, heap.count - 1, entry)
    return 0


cdef inline Entry pop(Heap* heap) noexcept nogil:
    """The gap sinks to the bottom with no branch to mispredict. Then the last entry rises."""
    cdef Entry* entries = heap.entries
    cdef size_t count = heap.count - 1, place = 0, child = 1
    cdef Entry lowest = entries[0], last = entries[count]
    while child < count:
        child += is_below(entries[child + 1].key, entries[child].key)
        entries[place] = entries[child]
        place, child = child, 2 * child + 1
    _raise(entries, place, last)
    heap.count = count
    return lowest


cdef inline void _raise(Entry* entries, size_t place, Entry entry) noexcept nogil:
    while place and is_below(entry.key, entries[(place - 1) // 2].key):
        entries[place] = entries[(place - 1) // 2]
        place = (place - 1) // 2
    entries[place] = entry


cdef inline int open_calendar(
    Work* work, Calendar* calendar, uint64_t width, uint64_t reach, uint64_t first_key
) except -1 nogil:
    """Buckets are at most `width` wide if they can be. No key is over `reach` past the lowest."""
    calendar.shift, calendar.is_sorted = 0, False
    while width >> (calendar.shift + 1) and calendar.shift < 64 - 12:
        calendar.shift += 1
    while (reach >> calendar.shift) + 2 >= BUCKETS:
        calendar.shift, calendar.is_sorted = calendar.shift + 1, True
    calendar.floor, calendar.laps = (first_key >> calendar.shift) << calendar.shift, 0
    calendar.count, calendar.capacity, calendar.free = 1, 256, 0
    calendar.entries = <Entry*>take(work, sizeof(Entry) * calendar.capacity)
    memset(calendar.filled, 0, sizeof(calendar.filled))
    return open_heap(work, &calendar.heap)


cdef inline int enter(Work* work, Calendar* calendar, uint64_t key, uint32_t item) except -1 nogil:
    cdef Entry entry = Entry(key, item, 0)
    cdef size_t bucket = (key >> calendar.shift) % BUCKETS
    cdef uint32_t place = calendar.free
    if calendar.is_sorted and not (key - calendar.floor) >> calendar.shift:
        return push(work, &calendar.heap, entry)
    if place:
        calendar.free = calendar.entries[place].later
    else:
        place, calendar.count = <uint32_t>calendar.count, calendar.count + 1
        calendar.entries = <Entry*>with_room(
            work, calendar.entries, &calendar.capacity, calendar.count, sizeof(Entry)
        )
    calendar.entries[place] = entry
    if _is_filled(calendar, bucket):
        calendar.entries[calendar.lasts[bucket]].later = place
    else:
        calendar.firsts[bucket] = place
        calendar.filled[bucket >> 6] |= 1ULL << (bucket & 63)
    calendar.lasts[bucket] = place
    return 0


cdef inline bint take_next(Calendar* calendar, Entry* entry) noexcept nogil:
    """False once the bucket in hand is empty."""
    if not calendar.is_sorted:
        return _take_first(calendar, entry)
    if not calendar.heap.count:
        return False
    entry[0] = pop(&calendar.heap)
    return True


cdef inline int turn_page(Work* work, Calendar* calendar) except -1 nogil:
    """Go on to the next bucket that is filled. False if there is none."""
    cdef size_t bucket = (calendar.floor >> calendar.shift) % BUCKETS, skipped = 0
    cdef uint64_t ahead = calendar.filled[bucket >> 6] >> (bucket & 63)
    cdef Entry entry
    while not ahead:
        skipped += 64 - ((bucket + skipped) & 63)
        if skipped > BUCKETS:
            return False
        ahead = calendar.filled[((bucket + skipped) % BUCKETS) >> 6]
    skipped += lowest_bit(ahead)
    cdef uint64_t floor = calendar.floor + (<uint64_t>skipped << calendar.shift)
    calendar.laps += floor < calendar.floor
    calendar.floor = floor
    while calendar.is_sorted and _take_first(calendar, &entry):
        push(work, &calendar.heap, entry)
    return True


cdef inline bint _is_filled(Calendar* calendar, size_t bucket) noexcept nogil:
    return (calendar.filled[bucket >> 6] >> (bucket & 63)) & 1


cdef inline bint _take_first(Calendar* calendar, Entry* entry) noexcept nogil:
    cdef size_t bucket = (calendar.floor >> calendar.shift) % BUCKETS
    if not _is_filled(calendar, bucket):
        return False
    cdef uint32_t place = calendar.firsts[bucket]
    entry[0] = calendar.entries[place]
    calendar.firsts[bucket] = entry.later
    if not entry.later:
        calendar.filled[bucket >> 6] &= ~(1ULL << (bucket & 63))
    calendar.entries[place].later, calendar.free = calendar.free, place
    return True
