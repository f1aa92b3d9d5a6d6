# Rules with costs: Dijkstra's search for the winning price, then one pass for the moves.
#
# A price is a cost and then a count of free moves. Every move raises it, so the ways that reach
# each of their states at its best price hold no cycle. They are all the cheapest solutions, and a
# depth-first pass over them, in the order of the moves, meets the first one first.

from libc.stdint cimport int64_t, uint32_t

from core.heap cimport Heap, Offer, Price, add_offer, is_lower, is_same, open_heap, take_lowest
from core.work cimport Work, give_back, take, with_room
from rules.game cimport Game, has_won, next_words, number_result, state_at, try_move, value_of
from rules.packing cimport unpack
from rules.records cimport Records, challenge, open_records


cdef enum:
    CLOSED = -1  # in place of a cost: no way through this state is wanted

cdef struct Market:
    Game* game
    Price* prices  # the best known for each state
    size_t capacity
    int64_t limit  # of the cost
    bint is_over  # whether some move was dropped for passing the limit

cdef struct Visit:  # a state on the depth-first pass's way
    Offer offer
    int moves_tried


cdef inline list find_cheapest(Work* work, Market* market):
    cdef Game* game = market.game
    cdef Records records
    cdef Heap heap
    cdef Offer offer = Offer(Price(0, 0), 0)
    market.capacity, market.is_over = 64, False
    market.prices = <Price*>take(work, sizeof(Price) * market.capacity)
    market.prices[0] = offer.price
    open_records(work, &records, game)
    open_heap(work, &heap)
    add_offer(work, &heap, offer)
    while heap.count:
        offer = take_lowest(&heap)
        if not is_same(offer.price, market.prices[offer.number]):
            continue
        state = state_at(game, offer.number)
        if has_won(game, state):
            give_back(work, heap.offers)
            return _first_at_price(work, market, offer.price)
        if records.field != NULL and _is_outdone(work, market, &records, offer):
            market.prices[offer.number].cost = CLOSED
        else:
            _offer_moves(work, market, &heap, state, offer.price)
    return None


cdef inline int _is_outdone(
    Work* work, Market* market, Records* records, Offer offer
) except -1 nogil:
    """Only by a cheaper state: at equal cost, this one may come first."""
    cdef int64_t holder = challenge(work, records, &market.game.states, offer.number)
    return market.prices[holder].cost < offer.price.cost


cdef inline int _offer_moves(
    Work* work, Market* market, Heap* heap, tuple state, Price price
) except -1:
    cdef Price higher
    cdef size_t known, number
    cdef int move
    for move in range(market.game.moves):
        higher = price
        if not _try_priced(work, market, state, move, &higher):
            continue
        known = market.game.states.count
        number = number_result(work, market.game)
        market.prices = <Price*>with_room(
            work, market.prices, &market.capacity, number + 1, sizeof(Price)
        )
        if number == known or is_lower(higher, market.prices[number]):
            market.prices[number] = higher
            add_offer(work, heap, Offer(higher, <uint32_t>number))
    return 0


cdef inline int _try_priced(
    Work* work, Market* market, tuple state, int move, Price* price
) except -1:
    """`try_move`, which also adds the move to `price`, and keeps within the limit."""
    cdef Game* game = market.game
    if not try_move(work, game, state, move):
        return False
    task, after = <object>game.task, unpack(&game.packing, next_words(game))
    cost = task.cost(state, value_of(game, move), after)
    if type(cost) is not int or cost < 0:
        cost = task.clean_cost(cost, state, move, after)
    if cost > <object>(market.limit - price.cost):
        market.is_over = True
        return False
    price.cost += <int64_t>cost
    price.free += cost == 0
    return True


cdef inline list _first_at_price(Work* work, Market* market, Price winning):
    cdef Game* game = market.game
    cdef size_t depth = 1, capacity = 64, known = game.states.count, number
    cdef Visit* way = <Visit*>take(work, sizeof(Visit) * capacity)
    cdef Visit* last
    cdef Price price
    way[0] = Visit(Offer(Price(0, 0), 0), 0)
    while depth:
        last = &way[depth - 1]
        if last.moves_tried == game.moves:
            depth -= 1
            continue
        last.moves_tried += 1
        price, state = last.offer.price, state_at(game, last.offer.number)
        if not _try_priced(work, market, state, last.moves_tried - 1, &price):
            continue
        number = number_result(work, game)
        if is_same(price, winning) and has_won(game, state_at(game, number)):
            return _moves_of(way, depth)
        if number < known and is_lower(price, winning) and is_same(price, market.prices[number]):
            market.prices[number].cost = CLOSED
            way = <Visit*>with_room(work, way, &capacity, depth + 1, sizeof(Visit))
            way[depth] = Visit(Offer(price, <uint32_t>number), 0)
            depth += 1
    from gridbfs._backends.rules import not_repeatable
    raise not_repeatable()


cdef inline list _moves_of(Visit* way, size_t depth):
    cdef list moves = []
    cdef size_t i
    for i in range(depth):
        moves.append(way[i].moves_tried - 1)
    return moves
