"""Users' rules: searches over packed states that call `step`, and so hold the GIL."""

from libc.stdint cimport INT64_MAX, int64_t, uint64_t

from core.graph cimport LOST, WON, Graph, counts_of, explore, graph_of
from core.work cimport Work, close_work, give_up, open_work, take, with_room
from rules.cheapest cimport Market, find_cheapest
from rules.game cimport Game, has_won, number_result, open_game, state_at, try_move
from rules.shortest cimport find_shortest


cdef struct Survey:  # for `analyze`
    Game game
    char* wins  # for each state, whether it has won
    size_t capacity
    size_t won_states


def solve(task, limit, uint64_t memory):
    cdef Work work
    cdef Game game
    cdef Market market
    market.game, market.limit = &game, min(limit, <object>INT64_MAX)
    open_work(&work, memory)
    try:
        open_game(&work, &game, task)
        if task.cost is None:
            return find_shortest(&work, &game, market.limit)
        moves = find_cheapest(&work, &market)
    except MemoryError:
        give_up(&work, False)
    finally:
        close_work(&work)
    if moves is None and market.is_over and limit > market.limit:  # the costs pass 63 bits
        from gridbfs._backends.python import rules as fallback
        return fallback.solve(task, limit, memory)
    return moves


def analyze(task, uint64_t memory):
    cdef Work work
    cdef Survey survey
    cdef Graph graph
    open_work(&work, memory)
    try:
        open_game(&work, &survey.game, task)
        survey.capacity, survey.won_states = 64, 0
        survey.wins = <char*>take(&work, survey.capacity)
        survey.wins[0] = False
        graph = graph_of(&survey.game.states, survey.game.moves)
        explore(&work, &graph, &survey, list_steps, 0, True)
        length, solutions, states, dead = counts_of(&work, &graph)
    except MemoryError:
        give_up(&work, False)
    finally:
        close_work(&work)
    return length, solutions, states - survey.won_states, dead - survey.won_states


cdef int list_steps(Work* work, void* data, size_t number, int* targets) except -1 with gil:
    """A state that has won has a number, so that `won` is asked once, but nothing leads to it."""
    cdef Survey* survey = <Survey*>data
    cdef int move
    state = state_at(&survey.game, number)
    for move in range(survey.game.moves):
        targets[move] = LOST
        if not survey.wins[number] and try_move(work, &survey.game, state, move):
            targets[move] = target_of_result(work, survey)
    return 0


cdef int target_of_result(Work* work, Survey* survey) except -3:
    cdef int64_t known = survey.game.states.count, number = number_result(work, &survey.game)
    if number == known:
        survey.wins = <char*>with_room(work, survey.wins, &survey.capacity, number + 1, 1)
        survey.wins[number] = has_won(&survey.game, state_at(&survey.game, number))
        survey.won_states += survey.wins[number]
    return WON if survey.wins[number] else <int>number
