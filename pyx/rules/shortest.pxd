# Rules with no costs: a BFS. States are numbered as they are met, so the numbers are the queue.
#
# Moves are tried in their listed order, so states are met in the order of their moves: fewer
# first, then by that order. The first win is therefore the first of the shortest solutions.

from libc.stdint cimport int64_t, uint32_t

from core.work cimport Work, take, with_room
from rules.game cimport Game, has_won, number_result, state_at, try_move
from rules.records cimport Records, challenge, open_records


cdef struct Link:  # how a state was first reached
    uint32_t parent, move


cdef inline list find_shortest(Work* work, Game* game, int64_t limit):
    cdef Records records
    cdef size_t number = 0, level_end = 1, capacity = 64, fresh
    cdef Link* links = <Link*>take(work, sizeof(Link) * capacity)
    cdef int move
    open_records(work, &records, game)
    if records.field != NULL:
        challenge(work, &records, &game.states, 0)
    while number < game.states.count and work.depth < limit:
        state = state_at(game, number)
        for move in range(game.moves):
            fresh = game.states.count
            if try_move(work, game, state, move) and _is_kept(work, game, &records):
                links = <Link*>with_room(work, links, &capacity, fresh + 1, sizeof(Link))
                links[fresh] = Link(<uint32_t>number, move)
                if has_won(game, state_at(game, fresh)):
                    return _moves_to(links, fresh)
        number += 1
        if number == level_end:
            level_end = game.states.count
            work.depth += 1
    return None


cdef inline int _is_kept(Work* work, Game* game, Records* records) except -1 nogil:
    """Number the move's result, if it is new and no earlier state is as good."""
    cdef int64_t fresh = game.states.count
    if records.field != NULL and challenge(work, records, &game.states, fresh) != fresh:
        return False
    return number_result(work, game) == fresh


cdef inline list _moves_to(Link* links, size_t number):
    cdef list moves = []
    while number:
        moves.append(links[number].move)
        number = links[number].parent
    moves.reverse()
    return moves
