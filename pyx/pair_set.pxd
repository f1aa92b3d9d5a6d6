# The pairs of cells that a search has seen, in memory that follows their number.
#
# It is a hash table while pairs are few. It turns into a bit for every possible pair, which is
# quicker, once the table would be a sixteenth of that size.

from libc.stdint cimport uint64_t

from words cimport add_bit, prefetch, scrambled
from work cimport Work, give_back, has_room, spend, take_zeros


cdef enum:
    FIRST_SLOTS = 512

cdef struct PairSet:
    uint64_t* words  # bits, or slots where 0 is empty
    uint64_t slots  # 0 once it holds bits
    uint64_t count
    uint64_t bit_bytes


cdef inline int open_pairs(Work* work, PairSet* pairs, uint64_t cells) except -1 nogil:
    pairs.count = 0
    pairs.bit_bytes = (cells * cells // 64 + 1) * 8
    return _allocate(work, pairs, FIRST_SLOTS)


cdef inline int add_pair(Work* work, PairSet* pairs, uint64_t pair) except -1 nogil:
    """1 if the pair is new. It is `first * cells + second`, and never 0: the two cells differ."""
    if not pairs.slots:
        return add_bit(pairs.words, pair)
    if not _add_slot(pairs, pair):
        return 0
    pairs.count += 1
    if 2 * pairs.count > pairs.slots:
        _grow(work, pairs)
    return 1


cdef inline void expect_pair(PairSet* pairs, uint64_t pair) noexcept nogil:
    """Start to fetch the memory that `add_pair` will soon need."""
    prefetch(pairs.words + (_first_slot(pairs, pair) if pairs.slots else pair >> 6))


cdef inline uint64_t _first_slot(PairSet* pairs, uint64_t pair) noexcept nogil:
    return scrambled(pair) >> 24 & (pairs.slots - 1)


cdef inline bint _add_slot(PairSet* pairs, uint64_t pair) noexcept nogil:
    cdef uint64_t slot = _first_slot(pairs, pair)
    while pairs.words[slot]:
        if pairs.words[slot] == pair:
            return False
        slot = (slot + 1) & (pairs.slots - 1)
    pairs.words[slot] = pair
    return True


cdef inline int _allocate(Work* work, PairSet* pairs, uint64_t slots) except -1 nogil:
    cdef bint as_bits = pairs.bit_bytes <= 16 * 8 * slots and has_room(work, pairs.bit_bytes)
    pairs.slots = 0 if as_bits else slots
    pairs.words = <uint64_t*>take_zeros(work, pairs.bit_bytes if as_bits else 8 * slots)
    return 0


cdef inline int _grow(Work* work, PairSet* pairs) except -1 nogil:
    cdef uint64_t* old = pairs.words
    cdef uint64_t slots = pairs.slots, slot
    _allocate(work, pairs, 2 * slots)
    for slot in range(slots):
        if old[slot]:
            if pairs.slots:
                _add_slot(pairs, old[slot])
            else:
                add_bit(pairs.words, old[slot])
            spend(work, 200)
    give_back(work, old)
    return 0
