# The one pass over a new map's costs, and passes over a route's text.

from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint8_t, uint64_t

from core.words cimport load_word, store_word


cdef struct Survey:
    double cheapest, dearest
    bint is_whole
    int64_t bad_cell  # the first open cell whose cost is not above 0, or -1


cdef inline Survey survey_costs(const double* costs, int64_t count, uint8_t* walls) noexcept nogil:
    """Add the infinite costs to `walls`."""
    cdef Survey survey = Survey(INFINITY, 0, True, -1)
    cdef int64_t word, place, size
    cdef uint64_t blocked, news
    cdef double cost
    for word in range((count + 63) // 64):
        blocked, news, size = load_word(walls + 8 * word), 0, min(64, count - 64 * word)
        for place in range(size):  # most costs tell nothing new, and take no branch
            cost = costs[64 * word + place]
            blocked |= <uint64_t>(cost == INFINITY) << place
            news |= <uint64_t>(cost != survey.cheapest) << place
        store_word(walls + 8 * word, blocked)
        if news & ~blocked:
            _note(&survey, costs + 64 * word, size, blocked)
            if survey.bad_cell >= 0:
                survey.bad_cell += 64 * word
                break
    return survey


cdef inline void _note(
    Survey* survey, const double* costs, int64_t size, uint64_t blocked
) noexcept nogil:
    cdef double cheapest = survey.cheapest, dearest = survey.dearest, cost, capped
    cdef bint is_whole = survey.is_whole
    cdef int64_t place
    for place in range(size):
        if not (blocked >> place) & 1:
            cost = costs[place]
            if not cost > 0:
                survey.bad_cell = place
                return
            cheapest, dearest, capped = min(cheapest, cost), max(dearest, cost), min(cost, 1e18)
            is_whole &= capped == <double><int64_t>capped
    survey.cheapest, survey.dearest, survey.is_whole = cheapest, dearest, is_whole


cdef inline int64_t down_by(char letter) noexcept nogil:
    return (letter == c"D") - (letter == c"U")


cdef inline int64_t right_by(char letter) noexcept nogil:
    return (letter == c"R") - (letter == c"L")
