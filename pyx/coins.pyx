"""Two coins: a flood decides most boards, and the search over pairs takes the ties."""

from libc.stdint cimport int64_t, uint8_t, uint64_t

from coins_flood cimport flood_cells
from coins_pairs cimport search_coin_pairs
from coins_rows cimport MOST_SIDE, Ways, flood_rows
from coins_table cimport Table, find_coins
from layout cimport open_layout
from work cimport UNDECIDED, Work, answer, close_work, open_work


cdef enum:  # for `without`, by which tests and benchmarks turn a method off
    ROWS = 1
    FLOOD = 2

METHODS = {"rows": ROWS, "flood": FLOOD}


def solve_coins(
    const uint8_t[::1] cells not None, int64_t rows, int64_t cols, int64_t limit, uint64_t memory,
    int without=0, list log=None,
):
    cdef Work work
    cdef Table table
    cdef Ways ways
    cdef int verdict
    open_layout(&table.layout, &cells[0], cells.shape[0], rows, cols)
    find_coins(&table)
    open_work(&work, memory)
    try:
        with nogil:
            verdict = solve(&work, &table, &ways, limit, without)
        return answer(&work, verdict, log)
    finally:
        close_work(&work)


cdef int solve(Work* work, Table* table, Ways* ways, int64_t limit, int without) except -1 nogil:
    cdef int verdict = UNDECIDED
    if max(table.layout.rows, table.layout.cols) <= MOST_SIDE and not without & ROWS:
        verdict = flood_rows(work, table, ways, limit)
    elif not without & FLOOD:
        verdict = flood_cells(work, table, limit)
    return search_coin_pairs(work, table, limit) if verdict == UNDECIDED else verdict
