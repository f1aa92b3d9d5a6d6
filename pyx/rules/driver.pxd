# Running a search, a batch at a time: when to hold the GIL, and when to check on the machine.

from cpython.time cimport monotonic
from libc.stdint cimport int64_t, uint32_t, uint64_t

from core.states cimport words_of
from core.words cimport scrambled
from core.work cimport Work
from rules.batches cimport check, fill, tree_of
from rules.game cimport WON, Batch, Game, call_cost, call_plainly, call_step, has_costs
from rules.machine cimport YES
from rules.packing cimport unpack


cdef enum:
    FIRST_AUDIT = 1 << 12  # moves; the gaps then double
    LONGEST_GAP = 1 << 22
    STATES_A_CHECK = 1 << 12
    LEAST_CHECKS = 3
    HELD_MOVES = 1 << 18

# Do about one batch of a search's work. True when it is over.
ctypedef int (*Advance)(Work* work, void* search) except -1 nogil


cdef inline int drive(Work* work, Game* game, Advance advance, void* search) except -1:
    """The GIL is kept while batches call Python, since passing it to and fro would be slow."""
    cdef int64_t calls, due = game.tried + FIRST_AUDIT, held_until = 0
    cdef size_t audited = 0
    cdef bint is_over = False
    while not is_over:
        calls = game.calls
        is_over = advance(work, search)
        if game.calls == calls and game.tried >= held_until and not is_over:
            is_over = _without_the_gil(work, game, advance, search, due, &held_until)
        if is_over or game.tried >= due:
            _audit(work, game, audited)
            audited, due = game.states.count - 1, game.tried + min(game.tried, LONGEST_GAP)
    return 0


cdef inline int _without_the_gil(
    Work* work, Game* game, Advance advance, void* search, int64_t due, int64_t* held_until
) except -1:
    """Until a call to Python, or an audit. A busy thread makes each call wait 5 ms for the GIL, so
    after such a wait it is held for about half as long."""
    cdef int64_t calls = game.calls, tried = game.tried
    cdef bint is_over = False
    cdef double began = monotonic()
    with nogil:
        while game.calls == calls and game.tried < due and not is_over:
            is_over = advance(work, search)
    if monotonic() - began > 0.004 + 1e-7 * (game.tried - tried):
        held_until[0] = game.tried + HELD_MOVES
    return is_over


cdef inline int _audit(Work* work, Game* game, size_t first) except -1:
    """Spot checks, on some of the states from `first` on."""
    cdef uint64_t count = game.states.count - first, draw
    if game.machine.code == NULL:
        return 0
    game.steps.count = game.wins.count = 1
    for draw in range(LEAST_CHECKS + count // STATES_A_CHECK):
        game.steps.numbers[0] = <uint32_t>(first + (scrambled(game.tried + draw) >> 32) % count)
        game.wins.numbers[0] = game.steps.numbers[0]
        _check_all(work, game, &game.wins)
        _check_all(work, game, &game.steps)
        if has_costs(game):
            _check_all(work, game, &game.costs)
    return 0


cdef inline int _check_all(Work* work, Game* game, Batch* batch) except -1:
    cdef size_t entry
    cdef int verdict
    fill(work, game, batch)
    for entry in range(batch.moves):
        if batch.verdicts[entry] < 0:
            try:
                verdict = call_plainly(work, game, batch, entry, game.spare)
            except Exception:  # a plain search will raise it again, if it comes this far
                from gridbfs._backends.rules import Disagreement
                raise Disagreement(tree_of(game, batch, entry)) from None
            check(work, game, batch, entry, verdict)
    return 0


cdef inline int replays(Work* work, Game* game, list moves, uint64_t cost) except -1:
    """Whether plain calls alone take these moves to a win, at this cost if moves have costs."""
    cdef size_t move
    cdef uint64_t total = 0
    state = unpack(&game.packing, words_of(&game.states, 0))
    for move in moves:
        if call_step(work, game, state, move, game.spare) != YES:
            return False
        before, state = state, unpack(&game.packing, game.spare)
        total += call_cost(work, game, before, move, state) if has_costs(game) else 0
    return total == cost and (1 if (<object>game.methods[WON])(state) else 0)
