# Answers for a batch of states: from the machine where it has a branch, and else from Python.
#
# `fill` runs the trees. A search then reads the entries in order with `is_yes`, which calls Python
# for each one that is open. So an answer never depends on how much was traced, and the user's
# exceptions come in the order of a plain search. Now and then such a call is traced too.

from libc.stdint cimport int64_t, uint16_t, uint64_t
from libc.string cimport memcmp, memcpy

from core.states cimport words_of
from core.work cimport Work, charge
from rules.game cimport COST, STEP, TRACER, Batch, Game, arguments_of, call_plainly, words_at
from rules.machine cimport (
    MOST_LANES, STRIDE, YES, Answers, lanes_of, load_program, open_machine, run_tree
)
from rules.packing cimport layout_of


cdef enum:
    UNASKED = 0x7FFFFFFF  # a verdict for a cost, until its step is known
    HOPEFUL_CALLS = 20_000  # after so many, a call earns far less for tracing
    LEAST_ROOM = 1 << 20  # bytes, for tracing to begin
    MOST_ROOM = 1 << 29


cdef inline int fill(Work* work, Game* game, Batch* batch) except -1 nogil:
    """For the states in `batch.numbers`. The costs take those of the steps."""
    cdef size_t move
    if batch.method == COST:
        batch.count = game.steps.count
        memcpy(batch.numbers, game.steps.numbers, 4 * batch.count)
    for move in range(batch.moves):
        if move == 0 or batch.method == COST:
            _load(game, batch, move, 0, batch.count)
        _run(work, game, batch, move, 0, batch.count)
    return 0


cdef inline int is_yes(Work* work, Game* game, Batch* batch, size_t entry) except -1 nogil:
    """Whether the move leads to a state, or the state has won. A cost is always there."""
    if batch.verdicts[entry] == UNASKED:
        _run_again(work, game, batch, entry, entry // batch.moves + 1)
    if batch.verdicts[entry] >= 0:
        _ask(work, game, batch, entry)
    return batch.verdicts[entry] == YES


cdef inline int tree_of(Game* game, Batch* batch, size_t move) noexcept nogil:
    return <int>(batch.method * game.moves + move)


cdef inline void _load(
    Game* game, Batch* batch, size_t move, size_t first, size_t last
) noexcept nogil:
    cdef size_t width = game.states.width, word, lane
    cdef const uint64_t* words
    cdef int64_t* inputs
    if game.machine.code == NULL:
        return
    game.machine.stamp += 1
    for word in range(width):
        inputs, words = lanes_of(&game.machine, word), words_of(&game.states, 0) + word
        for lane in range(first, last):
            inputs[lane] = words[width * batch.numbers[lane]]
        if batch.method == COST:
            inputs = lanes_of(&game.machine, width + word)
            for lane in range(first, last):
                inputs[lane] = words_at(&game.steps, lane * batch.moves + move)[word]


cdef inline int _run(
    Work* work, Game* game, Batch* batch, size_t move, size_t first, size_t last
) except -1 nogil:
    cdef Answers answers = Answers(
        batch.verdicts + move, words_at(batch, move), batch.moves, batch.width
    )
    cdef int tree = tree_of(game, batch, move)
    cdef uint16_t lanes[MOST_LANES]
    cdef size_t count = 0, lane
    if game.machine.code == NULL:
        for lane in range(first, last):
            answers.verdicts[lane * batch.moves] = tree  # which is its root's slot
        return 0
    if batch.method == COST:
        for lane in range(first, last):
            answers.verdicts[lane * batch.moves], lanes[count] = UNASKED, <uint16_t>lane
            count += game.steps.verdicts[lane * batch.moves + move] == YES
    else:
        count = last - first
        for lane in range(count):
            lanes[lane] = <uint16_t>(first + lane)
    return run_tree(work, &game.machine, tree, lanes, count, first, last, answers)


cdef inline int _run_again(
    Work* work, Game* game, Batch* batch, size_t entry, size_t last
) except -1 nogil:
    """An entry's move, from its lane up to `last`."""
    _load(game, batch, entry % batch.moves, entry // batch.moves, last)
    return _run(work, game, batch, entry % batch.moves, entry // batch.moves, last)


cdef inline int _ask(Work* work, Game* game, Batch* batch, size_t entry) except -1 with gil:
    cdef int slot = batch.verdicts[entry]
    cdef int verdict = call_plainly(work, game, batch, entry, game.spare)
    game.calls += 1
    game.stepped += batch.method == STEP
    if <object>game.tally is not None:
        (<object>game.tally).calls[slot, tree_of(game, batch, entry % batch.moves)] += 1
    if _is_due(work, game, slot):
        _trace(work, game, batch, entry, slot)
        _run_again(work, game, batch, entry, batch.count)
        check(work, game, batch, entry, verdict)
    batch.verdicts[entry] = verdict
    memcpy(words_at(batch, entry), game.spare, 8 * batch.width if verdict == YES else 0)
    return 0


cdef inline bint _is_due(Work* work, Game* game, int slot) noexcept nogil:
    """Tracing spends only a part of what the search has, so rules that defeat it lose little."""
    cdef int64_t earned = min(game.calls, HOPEFUL_CALLS) + game.calls // 8
    earned += 2 * (game.tried - game.stepped)
    if game.machine.code != NULL and game.machine.code[slot]:
        game.machine.code[slot] += game.machine.code[slot] < 0
        return False
    return (
        game.calls >= game.warm_up
        and (game.traces - game.free_traces) * game.price <= earned
        and _room(work, game) >= max(<uint64_t>LEAST_ROOM, 2 * game.traced_bytes + _fixed(game))
    )


cdef inline uint64_t _fixed(Game* game) noexcept nogil:
    """What the input registers and the roots take, and some to spare."""
    return 32 * STRIDE * <uint64_t>game.states.width + 64 * <uint64_t>game.moves


cdef inline uint64_t _room(Work* work, Game* game) noexcept nogil:
    """The most that tracing may hold: a quarter of what the search itself leaves free."""
    return min((work.memory - work.used + game.traced_bytes) // 4, <uint64_t>MOST_ROOM)


cdef inline int _trace(Work* work, Game* game, Batch* batch, size_t entry, int slot) except -1:
    cdef list kept = <list>game.kept
    cdef int tree = tree_of(game, batch, entry % batch.moves)
    task = <object>game.task
    if game.machine.code == NULL:
        kept[TRACER] = task.open_tracer(task, layout_of(&game.packing), game.states.width, STRIDE)
        open_machine(work, &game.machine)
        if task.tally is not None:
            task.tally.tracer = kept[TRACER]
    tracer = kept[TRACER]
    tracer.grow(slot, tree, arguments_of(game, batch, entry), game.calls, _room(work, game))
    game.traces += 1
    load_program(work, &game.machine, tracer.program)
    cdef uint64_t size = tracer.program.size - 8 * STRIDE * game.machine.count  # those are taken
    charge(work, size - game.traced_bytes)
    game.traced_bytes = size
    return 0


cdef inline int check(Work* work, Game* game, Batch* batch, size_t entry, int verdict) except -1:
    """Hold the machine's answer, if it has one, to a plain call's: `verdict` and `game.spare`."""
    if batch.verdicts[entry] >= 0 or _agrees(game, batch, entry, verdict):
        return 0
    batch.verdicts[entry] = verdict
    memcpy(words_at(batch, entry), game.spare, 8 * batch.width)
    from gridbfs._backends.rules import Disagreement, not_repeatable
    if not _agrees(game, batch, entry, call_plainly(work, game, batch, entry, game.spare)):
        raise not_repeatable()
    raise Disagreement(tree_of(game, batch, entry % batch.moves))


cdef inline bint _agrees(Game* game, Batch* batch, size_t entry, int verdict) noexcept nogil:
    cdef size_t size = 8 * batch.width if verdict == YES else 0
    return verdict == batch.verdicts[entry] and not memcmp(words_at(batch, entry), game.spare, size)
