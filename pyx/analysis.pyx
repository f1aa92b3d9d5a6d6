"""`analyze`: number every reachable state, then search back from the wins.

A move is numbered `4 * state + letter`, and `targets` says where each leads. The states that the
backward search misses are dead. A shortest solution is a path whose distance to a win falls by
one with each move, so the solutions are counted along those moves alone, in Python's integers.
"""

from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from coins_table cimport BOTH_FALL, ONE_FALLS, Table, find_coins, first_pair, lay_grid, press
from layout cimport open_layout
from marbles_crowd cimport (
    BLUE_DROPS, REDS_GONE, Crowd, crowd_effort, number_tilted, open_crowd, tilt, unpack
)
from marbles_tray cimport Tray, lay_stops
from states cimport States, number_next, open_states, words_of
from work cimport (
    Work, charge, close_work, enlarge, give_back, give_up, open_work, roomier, spend, take,
    take_zeros
)


cdef enum:  # targets that are no state
    WON = -1
    LOST = -2

cdef struct Graph:
    States* states
    int* targets
    uint32_t* distances  # moves to a win; 0 for a dead state
    size_t alive

cdef struct Coins:
    Table table
    States states

# Write the four targets of a state, numbering those that are new.
ctypedef int (*ListTargets)(Work* work, void* game, size_t state, int* targets) except -1 nogil


def analyze_coins(const uint8_t[::1] cells not None, int64_t rows, int64_t cols, uint64_t memory):
    cdef Work work
    cdef Coins coins
    open_layout(&coins.table.layout, &cells[0], cells.shape[0], rows, cols)
    find_coins(&coins.table)
    open_work(&work, memory)
    try:
        with nogil:
            lay_grid(&work, &coins.table)
            open_states(&work, &coins.states, 1)
            number_pair(&work, &coins.states, first_pair(&coins.table))
        return analyze(&work, &coins.states, &coins, list_presses, 600)
    finally:
        close_work(&work)


def analyze_marbles(const uint8_t[::1] cells not None, int64_t rows, int64_t cols, uint64_t memory):
    cdef Work work
    cdef Tray tray
    cdef Crowd crowd
    open_layout(&tray.layout, &cells[0], cells.shape[0], rows, cols)
    open_work(&work, memory)
    try:
        with nogil:
            lay_stops(&work, &tray)
            open_crowd(&work, &crowd, &tray)
        return analyze(&work, &crowd.states, &crowd, list_tilts, 2 * crowd_effort(&crowd))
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


cdef int list_tilts(Work* work, void* game, size_t state, int* targets) except -1 nogil:
    cdef Crowd* crowd = <Crowd*>game
    cdef int move, left
    unpack(crowd, state)
    for move in range(4):
        left = tilt(crowd, move)
        if left == REDS_GONE or left == BLUE_DROPS:
            targets[move] = WON if left == REDS_GONE else LOST
        else:
            targets[move] = <int>number_tilted(work, crowd, left)
    return 0


cdef tuple analyze(Work* work, States* states, void* game, ListTargets targets, int64_t effort):
    cdef Graph graph = Graph(states, NULL, NULL, 0)
    with nogil:
        explore(work, &graph, game, targets, effort)
        give_back(work, states.slots)
        give_back(work, states.words)
        search_back(work, &graph)
    try:
        solutions = count_solutions(work, &graph) if graph.distances[0] else 0
    except MemoryError:
        give_up(work, False)
    return <object>graph.distances[0] or None, solutions, states.count, states.count - graph.alive


cdef int explore(
    Work* work, Graph* graph, void* game, ListTargets list_targets, int64_t effort
) except -1 nogil:
    cdef size_t state = 0, room = 64
    graph.targets = <int*>take(work, 4 * sizeof(int) * room)
    while state < graph.states.count:
        if state == room:
            room = roomier(work, room, 4 * sizeof(int))
            graph.targets = <int*>enlarge(work, graph.targets, 4 * sizeof(int) * <uint64_t>room)
        list_targets(work, game, state, graph.targets + 4 * state)
        state += 1
        work.states = graph.states.count
        spend(work, effort)
    return 0


cdef int search_back(Work* work, Graph* graph) except -1 nogil:
    """The moves into a state form a chain: `latest[state]`, then `earlier[move]`, each plus one."""
    cdef uint64_t count = graph.states.count
    graph.distances = <uint32_t*>take_zeros(work, 4 * count)
    cdef uint32_t* latest = <uint32_t*>take_zeros(work, 4 * count)
    cdef uint32_t* earlier = <uint32_t*>take(work, 16 * count)
    cdef uint32_t* queue = <uint32_t*>take(work, 4 * count)
    cdef uint32_t move, link, state
    cdef size_t head = 0
    for move in range(<uint32_t>(4 * count)):
        if graph.targets[move] >= 0:
            earlier[move] = latest[graph.targets[move]]
            latest[graph.targets[move]] = move + 1
        elif graph.targets[move] == WON:
            reach(graph, queue, move // 4, 1)
        spend(work, 30)
    while head < graph.alive:
        state = queue[head]
        head += 1
        link = latest[state]
        while link:
            reach(graph, queue, (link - 1) // 4, graph.distances[state] + 1)
            link = earlier[link - 1]
            spend(work, 100)
    give_back(work, queue)
    give_back(work, earlier)
    give_back(work, latest)
    return 0


cdef void reach(Graph* graph, uint32_t* queue, uint32_t state, uint32_t moves) noexcept nogil:
    if graph.distances[state] == 0:
        graph.distances[state] = moves
        queue[graph.alive] = state
        graph.alive += 1


cdef object count_solutions(Work* work, Graph* graph):
    cdef dict level = {0: 1}, nearer
    cdef uint64_t used = work.used, each
    cdef uint32_t distance
    cdef size_t state
    cdef int target
    for distance in range(graph.distances[0], 0, -1):
        each = 200 + (graph.distances[0] - distance) // 3  # an entry; a count gains 2 bits a move
        work.used = used
        charge(work, 5 * each * len(level))  # this level, and at most four times as many nearer
        nearer = {}
        for state, ways in level.items():
            for target in graph.targets[4 * state:4 * state + 4]:
                if target == WON or (target >= 0 and 0 < graph.distances[target] < distance):
                    nearer[target] = nearer.get(target, 0) + ways
            spend(work, 2 * each)
        level = nearer
    work.used = used
    return level[WON]
