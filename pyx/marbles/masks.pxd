# One red and one blue on a small board: the BFS of pair.pxd, with no stop tables.
#
# A judge's board has so few states that the tables would cost more than the search. Here each row
# and column is a mask of what ends a roll, and a roll is a count of zeros. In a mask, bit i + 1 is
# place i, and the bits just past the two ends stand for the board's edge.

from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from core.frontier cimport Queue
from core.search cimport EVERY_MOVE, HORIZONTAL, VERTICAL, WINS, across, search
from core.words cimport (
    add_bit, each_byte, gather, highest_bit, load_before, low_bits, lowest_bit, pick
)
from core.work cimport DOWN, LEFT, RIGHT, UP, Work, charge
from pieces.layout cimport GONE, Layout, find


cdef enum:
    MOST_SIDE = 16

cdef struct Masks:  # a marble is row << 4 | col, and a line is a row, or MOST_SIDE + a column
    uint32_t blocks[2 * MOST_SIDE]  # walls and holes
    uint32_t holes[2 * MOST_SIDE]
    uint64_t seen[1024]  # a bit for each pair, which is red << 8 | blue


cdef inline int search_masks(
    Work* work, Layout* layout, uint32_t red, uint32_t blue, int64_t limit
) except -1 nogil:
    cdef Masks masks
    charge(work, sizeof(masks))
    memset(masks.seen, 0, sizeof(masks.seen) // MOST_SIDE * layout.rows)
    _lay_blocks(&masks, layout)
    _lay_holes(&masks, layout)
    red = ((red // layout.cols) << 4) | (red % layout.cols)
    blue = ((blue // layout.cols) << 4) | (blue % layout.cols)
    add_bit(masks.seen, (red << 8) | blue)
    return search(work, &masks, _expand, (red << 12) | (blue << 4) | EVERY_MOVE, limit, 40)


cdef inline void _lay_blocks(Masks* masks, Layout* layout) noexcept nogil:
    """Of the five letters, only "#" and "O" are odd. A byte of `columns` gathers eight rows."""
    cdef const uint8_t* end = layout.cells + layout.size
    cdef uint64_t columns[2][2]
    cdef uint64_t eight, bits
    cdef uint32_t row, col, half
    memset(columns, 0, sizeof(columns))
    for row in range(layout.rows):
        bits = 0
        for half in range(2):
            eight = load_before(layout.cells + min(row * layout.cols + 8 * half, layout.size), end)
            bits |= gather(eight) << (8 * half)
            columns[row >> 3][half] |= (eight & each_byte(1)) << (row & 7)
        masks.blocks[row] = (<uint32_t>(bits & low_bits(layout.cols)) << 1) | 1 | (2 << layout.cols)
    for col in range(layout.cols):
        bits = (columns[0][col >> 3] >> (8 * (col & 7))) & 0xFF
        bits |= ((columns[1][col >> 3] >> (8 * (col & 7))) & 0xFF) << 8
        masks.blocks[MOST_SIDE + col] = (<uint32_t>bits << 1) | 1 | (2 << layout.rows)


cdef inline void _lay_holes(Masks* masks, Layout* layout) noexcept nogil:
    cdef int hole = find(layout, c"O", GONE), cols = layout.cols
    memset(masks.holes, 0, sizeof(masks.holes))
    while hole != GONE:
        masks.holes[hole // cols] |= 2 << (hole % cols)
        masks.holes[MOST_SIDE + hole % cols] |= 2 << (hole // cols)
        hole = find(layout, c"O", hole)


cdef inline int _expand(Work* work, void* game, uint64_t state, Queue* queue) except -1 nogil:
    """A state is `pair << 4 | moves worth trying`. Each call below inlines for its own move."""
    cdef Masks* masks = <Masks*>game
    cdef uint32_t pair = <uint32_t>(state >> 4)
    cdef uint64_t* tail = queue.states + queue.tail
    cdef int mask = 0
    if state & VERTICAL:
        mask |= _tilt(masks, pair, DOWN, &tail)
    if state & HORIZONTAL:
        mask |= _tilt(masks, pair, LEFT, &tail)
        mask |= _tilt(masks, pair, RIGHT, &tail)
    if state & VERTICAL:
        mask |= _tilt(masks, pair, UP, &tail)
    queue.tail = tail - queue.states
    return WINS | (1 << lowest_bit(mask >> 4)) if mask >> 4 else mask


cdef inline int _tilt(Masks* masks, uint32_t pair, int move, uint64_t** tail) noexcept nogil:
    """Push the result if it is new. Return the move's bit if so, and four bits up if it wins."""
    cdef uint32_t red = pair >> 8, blue = pair & 0xFF, red_sinks, blue_sinks
    cdef uint32_t to_red = _roll(masks, red, move, &red_sinks)
    cdef uint32_t to_blue = _roll(masks, blue, move, &blue_sinks)
    cdef uint32_t back = pick(to_red == to_blue, _step(move), 0)
    cdef uint32_t after = ((to_red << 8) | to_blue) - pick(
        (red < blue) == (_step(move) > 0), back << 8, back  # whichever started behind stops short
    )
    after = pick(red_sinks | blue_sinks, pair, after)
    cdef bint fresh = add_bit(masks.seen, after)
    tail[0][0] = (after << 4) | across(move)
    tail[0] += fresh
    return (fresh | ((red_sinks & ~blue_sinks) << 4)) << move


cdef inline int _step(int move) noexcept nogil:
    return 16 if move == DOWN else -1 if move == LEFT else 1 if move == RIGHT else -16


cdef inline uint32_t _roll(Masks* masks, uint32_t marble, int move, uint32_t* sinks) noexcept nogil:
    """Where a lone marble stops: before a wall, the edge or a hole."""
    cdef bint vertical = (VERTICAL >> move) & 1
    cdef uint32_t line = MOST_SIDE + (marble & 15) if vertical else marble >> 4
    cdef uint32_t bit = (marble >> 4 if vertical else marble & 15) + 1, block, rolled
    if _step(move) > 0:
        block = bit + lowest_bit(masks.blocks[line] >> bit)
        rolled = block - bit - 1
    else:
        block = highest_bit(masks.blocks[line] & ((1U << bit) - 1))
        rolled = bit - block - 1
    sinks[0] = (masks.holes[line] >> block) & 1
    return marble + rolled * _step(move)
