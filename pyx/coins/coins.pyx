"""Two coins: a flood decides most boards, and the search over pairs takes the ties."""

from libc.stdint cimport int64_t, uint8_t, uint64_t

from coins.flood cimport flood_cells
from coins.pairs cimport search_coin_pairs
from coins.rows cimport MOST_SIDE, Ways, flood_rows
from coins.table cimport BOTH_FALL, ONE_FALLS, Table, find_coins, first_pair, lay_grid, press
from core.graph cimport LOST, WON, Graph, counts_of, explore, graph_of
from core.states cimport States, number_next, open_states, words_of
from core.work cimport UNDECIDED, Work, answer, close_work, open_work, spend, take
from pieces.hardest cimport find_hardest
from pieces.layout cimport GONE, Layout, open_layout
from pieces.tray cimport Tray, open_tray


cdef enum:  # for `without`, by which tests and benchmarks turn a method off
    ROWS = 1
    FLOOD = 2

METHODS = {"rows": ROWS, "flood": FLOOD}

cdef struct Coins:
    Table table
    States states


def solve(
    bytes cells not None, int64_t rows, int64_t cols, int64_t limit, uint64_t memory,
    int without=0, list log=None,
):
    cdef const uint8_t[::1] view
    cdef Work work
    cdef Table table
    cdef Ways ways
    cdef int verdict
    if len(cells) <= MOST_SIDE * MOST_SIDE:  # a memoryview would be a third of such a board's time
        open_layout(&table.layout, cells, len(cells), rows, cols)
    else:
        view = cells
        open_layout(&table.layout, &view[0], view.shape[0], rows, cols)
    find_coins(&table)
    open_work(&work, memory)
    try:
        with nogil:
            verdict = decide(&work, &table, &ways, limit, without)
        return answer(&work, verdict, log)
    finally:
        close_work(&work)


cdef int decide(Work* work, Table* table, Ways* ways, int64_t limit, int without) except -1 nogil:
    cdef int verdict = UNDECIDED
    if max(table.layout.rows, table.layout.cols) <= MOST_SIDE and not without & ROWS:
        verdict = flood_rows(work, table, ways, limit)
    elif not without & FLOOD:
        verdict = flood_cells(work, table, limit)
    return search_coin_pairs(work, table, limit) if verdict == UNDECIDED else verdict


def analyze(
    const uint8_t[::1] cells not None, int64_t rows, int64_t cols, uint64_t memory, bint whole
):
    cdef Work work
    cdef Coins coins
    cdef Graph graph = graph_of(&coins.states, 4)
    open_layout(&coins.table.layout, &cells[0], cells.shape[0], rows, cols)
    find_coins(&coins.table)
    open_work(&work, memory)
    try:
        with nogil:
            lay_grid(&work, &coins.table)
            open_states(&work, &coins.states, 1)
            number_pair(&work, &coins.states, first_pair(&coins.table))
            explore(&work, &graph, &coins, list_presses, 600, whole)
        return counts_of(&work, &graph)
    finally:
        close_work(&work)


cdef inline int64_t number_pair(Work* work, States* states, uint64_t pair) except -1 nogil:
    words_of(states, states.count)[0] = pair
    return number_next(work, states)


cdef int list_presses(Work* work, void* game, size_t state, int* targets) except -1 nogil:
    cdef Coins* coins = <Coins*>game
    cdef uint64_t pair = words_of(&coins.states, state)[0], after
    cdef int move
    for move in range(4):
        after = press(&coins.table, pair, move)
        if after == ONE_FALLS or after == BOTH_FALL:
            targets[move] = WON if after == ONE_FALLS else LOST
        else:
            targets[move] = <int>number_pair(work, &coins.states, after)
    return 0


def hardest(const uint8_t[::1] cells not None, int64_t rows, int64_t cols, uint64_t memory):
    cdef Work work
    cdef Tray tray
    open_tray(&tray, &cells[0], cells.shape[0], rows, cols)
    open_work(&work, memory)
    try:
        with nogil:
            lay_presses(&work, &tray)
        return find_hardest(&work, &tray, False)
    finally:
        close_work(&work)


cdef int lay_presses(Work* work, Tray* tray) except -1 nogil:
    """Stop tables for a coin, which rolls one cell at most."""
    cdef Layout* layout = &tray.layout
    cdef int cols = layout.cols, size = layout.size, move, cell, ahead
    cdef bint falls[4]
    for move in range(4):
        tray.stops[move] = <int*>take(work, sizeof(int) * <uint64_t>size)
    for cell in range(size):
        falls[:] = [cell + cols >= size, cell % cols == 0, cell % cols == cols - 1, cell < cols]
        for move in range(4):
            ahead = cell + tray.steps[move]
            tray.stops[move][cell] = (
                GONE if falls[move] else cell if layout.cells[ahead] == c"#" else ahead
            )
        spend(work, 30)
    return 0
