# A binary heap of numbered states, the lowest price first, and of equal prices the lowest number.

from libc.stdint cimport int64_t, uint32_t

from core.work cimport Work, take, with_room


cdef struct Price:  # of a way to a state
    int64_t cost
    uint32_t free  # how many of its moves cost nothing

cdef struct Offer:
    Price price
    uint32_t number

cdef struct Heap:
    Offer* offers
    size_t count
    size_t capacity


cdef inline bint is_lower(Price a, Price b) noexcept nogil:
    return a.cost < b.cost or (a.cost == b.cost and a.free < b.free)


cdef inline bint is_same(Price a, Price b) noexcept nogil:
    return a.cost == b.cost and a.free == b.free


cdef inline bint _goes_before(Offer a, Offer b) noexcept nogil:
    return a.number < b.number if is_same(a.price, b.price) else is_lower(a.price, b.price)


cdef inline int open_heap(Work* work, Heap* heap) except -1 nogil:
    heap.count, heap.capacity = 0, 64
    heap.offers = <Offer*>take(work, sizeof(Offer) * heap.capacity)
    return 0


cdef inline int add_offer(Work* work, Heap* heap, Offer offer) except -1 nogil:
    cdef size_t place = heap.count
    heap.count += 1
    heap.offers = <Offer*>with_room(work, heap.offers, &heap.capacity, heap.count, sizeof(Offer))
    while place and _goes_before(offer, heap.offers[(place - 1) // 2]):
        heap.offers[place] = heap.offers[(place - 1) // 2]
        place = (place - 1) // 2
    heap.offers[place] = offer
    return 0


cdef inline Offer take_lowest(Heap* heap) noexcept nogil:
    heap.count -= 1
    cdef Offer lowest = heap.offers[0], last = heap.offers[heap.count]
    cdef size_t place = 0, child = 1
    while child < heap.count:
        if child + 1 < heap.count and _goes_before(heap.offers[child + 1], heap.offers[child]):
            child += 1
        if not _goes_before(heap.offers[child], last):
            break
        heap.offers[place] = heap.offers[child]
        place, child = child, 2 * child + 1
    heap.offers[place] = last
    return lowest
