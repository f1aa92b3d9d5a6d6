# A user's rules, as the searches play them: packed states, and the calls into Python.

from cpython.object cimport PyObject
from libc.stdint cimport int64_t, uint64_t

from core.states cimport States, number_next, open_states, words_of
from core.work cimport Work, spend
from rules.packing cimport Packing, open_packing, pack, unpack


cdef enum:
    CALL_EFFORT = 1 << 16  # far more than a call takes, so that a slow `step` is polled in time

cdef struct Game:
    Packing packing
    States states  # the start is state 0
    int moves
    PyObject* task  # it keeps the other three alive
    PyObject* values  # of the moves
    PyObject* step
    PyObject* won


cdef inline int open_game(Work* work, Game* game, task) except -1:
    cdef tuple values = task.moves
    step, won = task.step, task.won
    game.task, game.values, game.moves = <PyObject*>task, <PyObject*>values, <int>len(values)
    game.step, game.won = <PyObject*>step, <PyObject*>won
    open_packing(work, &game.packing, task)
    open_states(work, &game.states, game.packing.width)
    _pack_clean(game, task.start)
    number_next(work, &game.states)
    return 0


cdef inline uint64_t* next_words(Game* game) noexcept nogil:
    """Where `try_move` leaves its result, for `number_next`."""
    return words_of(&game.states, game.states.count)


cdef inline tuple state_at(Game* game, size_t number):
    return unpack(&game.packing, words_of(&game.states, number))


cdef inline object value_of(Game* game, int move):
    return (<tuple>game.values)[move]


cdef inline int has_won(Game* game, tuple state) except -1:
    return 1 if (<object>game.won)(state) else 0


cdef inline int try_move(Work* work, Game* game, tuple state, int move) except -1:
    """True if the move leads to a state. All that is not plain goes to the task to be cleaned."""
    spend(work, CALL_EFFORT)
    after = (<object>game.step)(state, value_of(game, move))
    if after is None:
        return False
    if pack(&game.packing, after, next_words(game)):
        return True
    after = (<object>game.task).clean(after, state, move)
    return after is not None and _pack_clean(game, after)


cdef inline int _pack_clean(Game* game, state) except -1:
    if not pack(&game.packing, state, next_words(game)):
        raise ValueError("a clean state does not fit its fields")
    return True


cdef inline int64_t number_result(Work* work, Game* game) except -1 nogil:
    cdef int64_t number = number_next(work, &game.states)
    work.states = game.states.count
    return number
