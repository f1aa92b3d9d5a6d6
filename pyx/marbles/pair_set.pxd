# The pairs of cells that a search has seen, in memory that follows their number.
#
# It is a hash table while pairs are few. But marbles rest on only some of the cells, and a wide
# search sees a good share of the pairs of those. So it then numbers the cells as it meets them,
# and keeps a bit for each pair of numbers, which is both smaller and quicker.

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from core.words cimport add_bit, pick, prefetch, scrambled
from core.work cimport Work, enlarge, give_back, spend, take_zeros


cdef enum:
    FIRST_SLOTS = 512

cdef struct PairSet:
    uint64_t cells  # on the board
    uint64_t* words  # slots of `a << 32 | b`, where 0 is empty; or bits
    uint64_t slots  # 0 once it holds bits
    uint64_t count  # of full slots
    uint32_t* numbers  # for each cell, from 1; 0 if it has none
    uint32_t numbered
    uint32_t room  # the highest number that the bits cover


cdef inline int open_pairs(Work* work, PairSet* pairs, uint64_t cells) except -1 nogil:
    cdef uint64_t* slots = <uint64_t*>take_zeros(work, 8 * FIRST_SLOTS)
    pairs[0] = PairSet(cells, slots, FIRST_SLOTS, 0, NULL, 0, 0)
    return 0


cdef inline int add_pair(Work* work, PairSet* pairs, uint32_t a, uint32_t b) except -1 nogil:
    """1 if the pair is new. Its two cells differ."""
    if not pairs.slots:
        if not (pairs.numbers[a] and pairs.numbers[b]):
            _number(pairs, a, b)
            _cover_numbers(work, pairs)
        return add_bit(pairs.words, _bit_of(pairs, a, b))
    if not _add_slot(pairs, (<uint64_t>a << 32) | b):
        return 0
    pairs.count += 1
    if 2 * pairs.count > pairs.slots:
        _grow(work, pairs)
    return 1


cdef inline void expect_pair(PairSet* pairs, uint32_t a, uint32_t b) noexcept nogil:
    """Start to fetch the memory that `add_pair` will soon need."""
    if pairs.slots:
        prefetch(pairs.words + _first_slot(pairs, (<uint64_t>a << 32) | b))
    else:
        prefetch(pairs.words + (_bit_of(pairs, a, b) >> 6))


cdef inline uint64_t _first_slot(PairSet* pairs, uint64_t pair) noexcept nogil:
    return (scrambled(pair) >> 24) & (pairs.slots - 1)


cdef inline bint _add_slot(PairSet* pairs, uint64_t pair) noexcept nogil:
    cdef uint64_t slot = _first_slot(pairs, pair)
    while pairs.words[slot]:
        if pairs.words[slot] == pair:
            return False
        slot = (slot + 1) & (pairs.slots - 1)
    pairs.words[slot] = pair
    return True


cdef inline void _number(PairSet* pairs, uint32_t a, uint32_t b) noexcept nogil:
    if not pairs.numbers[a]:
        pairs.numbered += 1
        pairs.numbers[a] = pairs.numbered
    if not pairs.numbers[b]:
        pairs.numbered += 1
        pairs.numbers[b] = pairs.numbered


cdef inline uint64_t _bit_of(PairSet* pairs, uint32_t a, uint32_t b) noexcept nogil:
    """The pairs whose higher number is n lie from n squared on, so a new number moves no bit."""
    a, b = pairs.numbers[a], pairs.numbers[b]
    cdef uint64_t higher = pick(a < b, b, a)
    return higher * higher + pick(a < b, a, a + b)


cdef inline uint64_t _bytes_up_to(uint64_t number) noexcept nogil:
    return ((number + 1) * (number + 1) // 64 + 1) * 8


cdef inline int _cover_numbers(Work* work, PairSet* pairs) except -1 nogil:
    cdef uint64_t old = _bytes_up_to(pairs.room), size
    if pairs.numbered > pairs.room:
        pairs.room = pairs.numbered + pairs.numbered // 16
        size = _bytes_up_to(pairs.room)
        pairs.words = <uint64_t*>enlarge(work, pairs.words, size)
        memset(<uint8_t*>pairs.words + old, 0, <size_t>(size - old))
        spend(work, size - old)
    return 0


cdef inline int _suits_bits(Work* work, PairSet* pairs) except -1 nogil:
    """Whether the search is wide, so that few new cells will come, and the bits would be small."""
    cdef uint64_t slot
    if pairs.count < pairs.cells:
        return False
    if pairs.numbers == NULL:
        pairs.numbers = <uint32_t*>take_zeros(work, 4 * pairs.cells)
    for slot in range(pairs.slots):
        if pairs.words[slot]:
            _number(pairs, <uint32_t>(pairs.words[slot] >> 32), <uint32_t>pairs.words[slot])
            spend(work, 50)
    return _bytes_up_to(pairs.numbered) <= 32 * pairs.slots


cdef inline int _grow(Work* work, PairSet* pairs) except -1 nogil:
    cdef uint64_t* old = pairs.words
    cdef uint64_t slots = pairs.slots, slot
    pairs.slots = 0 if _suits_bits(work, pairs) else 2 * slots
    pairs.room = pairs.numbered
    pairs.words = <uint64_t*>take_zeros(work, 8 * pairs.slots or _bytes_up_to(pairs.room))
    for slot in range(slots):
        if old[slot]:
            if pairs.slots:
                _add_slot(pairs, old[slot])
            else:
                add_bit(pairs.words, _bit_of(pairs, old[slot] >> 32, <uint32_t>old[slot]))
            spend(work, 200)
    give_back(work, old)
    return 0
