# Equal costs, diagonals, no corner cut: A* over jump points, from the goal to the start.
#
# Read from the start, a jump is straight moves and then diagonal ones. The answer is made of such
# jumps, since any straight move that could go before a diagonal would make an earlier route. Where
# two ways to a point tie, the one whose moves come first is kept. The estimate is a hair too low
# for each move, so keys rise strictly along a route, and a point that is taken has met every tie.
#
# No ray looks for the start. Instead each point that is taken tries to jump straight to it.

from libc.stdint cimport int64_t, uint32_t, uint64_t

from core.work cimport DOWN, LEFT, RIGHT, UNSOLVABLE, UP, Work, give_back, spend
from terrain.ground cimport moved, open_way
from terrain.heap cimport Entry, Heap, open_heap, pop, push
from terrain.jumps cimport (
    GOAL, START, Atlas, Jump, Point, allows, diagonal_of, jumps_from, jumps_from_goal, place_of
)
from terrain.rays cimport open_ahead
from terrain.spelling cimport Text, close_text, open_text, spell_run
from walls.maze cimport Spot, gap


cdef struct Run:  # some like moves on the way to the goal
    int move
    int64_t count
    Spot end
    uint32_t towards  # the point that it heads for


cdef inline int leap_route(
    Work* work, Atlas* atlas, Spot start, Spot goal, uint64_t most_count
) except -1 nogil:
    cdef int64_t free[4]  # the open cells in each direction from the start
    cdef Heap heap
    cdef Entry entry
    cdef uint32_t number = GOAL
    cdef int move
    atlas.search += 1
    _set_end(&atlas.points[START], start, most_count + 1)
    _set_end(&atlas.points[GOAL], goal, 0)
    for move in range(4):
        free[move] = open_ahead(&atlas.views, start, move)
    open_heap(work, &heap)
    _try_for_start(atlas, GOAL, free)
    _offer_jumps(work, atlas, &heap, GOAL, jumps_from_goal(work, atlas))
    while heap.count and heap.entries[0].key < atlas.points[START].count:
        entry = pop(&heap)
        number = entry.item
        if not atlas.points[number].is_taken:  # else it was queued again, with a lower key
            atlas.points[number].is_taken = True
            _try_for_start(atlas, number, free)
            _offer_jumps(work, atlas, &heap, number, jumps_from(work, atlas, number))
    give_back(work, heap.entries)
    return UNSOLVABLE if atlas.points[START].count > most_count else _spell(work, atlas)


cdef inline void _set_end(Point* point, Spot spot, uint64_t count) noexcept nogil:
    point.row, point.col, point.count, point.parent = <int>spot.row, <int>spot.col, count, GOAL


cdef inline int _offer_jumps(
    Work* work, Atlas* atlas, Heap* heap, uint32_t number, int64_t first
) except -1 nogil:
    cdef const Jump* jump = atlas.jumps + first
    cdef uint64_t straight = atlas.ground.straight - 1, diagonal = atlas.ground.diagonal - 1
    cdef uint64_t so_far = atlas.points[number].count, count, key
    cdef Spot start = place_of(&atlas.points[START])
    cdef Point* target
    while jump.count:
        target, count = &atlas.points[jump.target], so_far + jump.count
        if target.search != atlas.search or count < target.count:
            target.search, target.count, target.is_taken = atlas.search, count, False
            target.parent, target.move = number, jump.move
            key = count + open_way(place_of(target), start, straight, diagonal)
            push(work, heap, Entry(key, jump.target, 0))
        elif count == target.count and _comes_first(atlas, target, number):
            target.parent, target.move = number, jump.move
        jump += 1
    work.states += 1
    return spend(work, 100 + 10 * (jump - atlas.jumps - first))


cdef inline void _try_for_start(Atlas* atlas, uint32_t number, const int64_t* free) noexcept nogil:
    cdef Point* start = &atlas.points[START]
    cdef Run run = _run_from(atlas, place_of(start), number)
    cdef int64_t step
    if run.move < 4 and run.count > free[run.move]:
        return
    cdef Spot spot = run.end if run.move < 4 else place_of(start)
    cdef Spot end = place_of(&atlas.points[number])
    cdef int move = diagonal_of(spot.row - end.row, spot.col - end.col)
    for step in range(gap(end.row, spot.row)):  # from the point, where a wall is likeliest
        if not allows(atlas, moved(end, move, step), move):
            return
    cdef uint64_t count = atlas.points[number].count
    count += open_way(place_of(start), end, atlas.ground.straight, atlas.ground.diagonal)
    if count < start.count or (count == start.count and _comes_first(atlas, start, number)):
        start.count, start.parent = count, number


cdef inline Run _run_from(Atlas* atlas, Spot spot, uint32_t towards) noexcept nogil:
    """The first run of the jump from `spot` to a point. It is empty if they are one cell."""
    cdef int64_t down = atlas.points[towards].row - spot.row
    cdef int64_t right = atlas.points[towards].col - spot.col
    cdef int64_t count = gap(down, 0) - gap(right, 0)
    cdef int move = (DOWN if down > 0 else UP) if count > 0 else (RIGHT if right > 0 else LEFT)
    if count == 0:
        move, count = diagonal_of(down, right), down
    count = gap(count, 0)
    return Run(move, count, moved(spot, move, count), towards)


cdef inline bint _go_on(Atlas* atlas, Run* run) noexcept nogil:
    """If a run is used up, take the next. False at the goal."""
    while not run.count:
        run[0] = _run_from(atlas, run.end, run.towards)
        if not run.count:
            if run.towards == GOAL:
                return False
            run.towards = atlas.points[run.towards].parent
    return True


cdef inline bint _comes_first(Atlas* atlas, const Point* point, uint32_t rival) noexcept nogil:
    """Whether the way by `rival` comes before the one that the point has."""
    cdef Run new = Run(0, 0, place_of(point), rival), old = Run(0, 0, place_of(point), point.parent)
    cdef int64_t both
    while _go_on(atlas, &new) and _go_on(atlas, &old):
        if new.move != old.move:
            return new.move < old.move
        both = min(new.count, old.count)
        new.count, old.count = new.count - both, old.count - both
    return False


cdef inline int _spell(Work* work, Atlas* atlas) except -1 nogil:
    cdef Run run = Run(0, 0, place_of(&atlas.points[START]), atlas.points[START].parent)
    cdef Text text
    open_text(work, &text, True)
    while _go_on(atlas, &run):
        spell_run(work, &text, run.move, run.count)
        run.count = 0
    return close_text(work, &text)
