# Coins, the base method: a BFS over pairs of cells, thinned by union-find.
#
# This is Hopcroft and Karp's test of two automaton states. If a chain of queued pairs already
# joins a pair's two cells, then whatever wins from that pair also wins, at least as soon, from
# a pair in the chain, and that one has the earlier move string. So it is skipped. Each pair kept
# joins two groups, so fewer pairs are queued than there are cells.

from libc.stdint cimport int64_t, uint32_t, uint64_t

from coins.table cimport BOTH_FALL, ONE_FALLS, Table, first_pair, lay_grid, press
from core.frontier cimport Queue, push
from core.search cimport WINS, search
from core.work cimport Work, take_zeros


cdef struct Groups:
    Table* table
    uint32_t* leaders  # for each cell, one nearer to its group's leader; 0 for a leader


cdef inline int search_coin_pairs(Work* work, Table* table, int64_t limit) except -1 nogil:
    cdef Groups groups
    work.method = "pairs"
    lay_grid(work, table)
    groups = Groups(table, <uint32_t*>take_zeros(work, 4 * <uint64_t>table.size))
    _join(groups.leaders, first_pair(table))
    return search(work, &groups, _expand, first_pair(table), limit, 200)


cdef inline int _expand(Work* work, void* game, uint64_t pair, Queue* queue) except -1 nogil:
    cdef Groups* groups = <Groups*>game
    cdef uint64_t after
    cdef int move, mask = 0
    for move in range(4):
        after = press(groups.table, pair, move)
        if after == ONE_FALLS:
            return WINS | (1 << move)
        if after != BOTH_FALL and _join(groups.leaders, after):
            push(queue, after)
            mask |= 1 << move
    return mask


cdef inline bint _join(uint32_t* leaders, uint64_t pair) noexcept nogil:
    """Join the groups of a pair's two cells. False if they were one group already."""
    cdef uint32_t a = _leader(leaders, <uint32_t>(pair >> 32)), b = _leader(leaders, <uint32_t>pair)
    if a != b:
        leaders[b] = a
    return a != b


cdef inline uint32_t _leader(uint32_t* leaders, uint32_t cell) noexcept nogil:
    while leaders[cell]:
        if leaders[leaders[cell]]:
            leaders[cell] = leaders[leaders[cell]]  # halve the path on the way up
        cell = leaders[cell]
    return cell
