# The machine that runs traced rules. `gridbfs/_tracer/program.py` describes its code.
#
# It takes a batch of states, one in each *lane*, down a decision tree. Each fork splits the list of
# lanes, so an instruction is decoded once for many states, and no branch is mispredicted.
#
# Every instruction is safe on any operands. So where many lanes want a register, it is computed for
# all of them, in a loop with no list, and later trees find it done. Guards have proved that the
# values which matter fit 63 bits, and the rest may wrap.

from libc.stdint cimport UINT64_MAX, int64_t, uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy

from core.work cimport Work, spend, take, with_room


cdef enum:
    INPUT, CONSTANT, PLUS, PLUS_TIMES, EQUAL, READ_BYTE, READ_WORD
    TIMES, DIVIDE, MODULO, AND, OR, XOR, LEFT, RIGHT, MIN, MAX

cdef enum:
    GUARD, SWITCH, RESULT, NOTHING

cdef enum:  # verdicts; one from 0 up is an open slot, where Python must be asked
    YES = -1  # a state, a cost or a win
    NO = -2

cdef enum:
    MOST_LANES = 256
    STRIDE = MOST_LANES + 8  # between registers, so that they do not share cache sets

cdef struct Instruction:
    int64_t operation, a, b, k

cdef struct Machine:
    int64_t* code  # these four are the tracer's arrays
    const Instruction* instructions
    const uint8_t* bytes
    const int64_t* words
    uint64_t byte_count, word_count
    int64_t* registers
    uint64_t* stamps  # a register is done for all lanes if its stamp is no lower than `stamp`
    uint64_t stamp
    size_t count, capacity, stamp_capacity  # of registers

cdef struct Answers:  # where a tree's results go: lane n's are entry `n * stride`
    int* verdicts
    uint64_t* words
    size_t stride, width

cdef struct Group:  # some lanes, on their way to a slot
    int64_t slot
    size_t begin, end


cdef inline int open_machine(Work* work, Machine* machine) except -1:
    machine.count = machine.stamp = 0
    machine.capacity = machine.stamp_capacity = 32
    machine.registers = <int64_t*>take(work, 8 * STRIDE * machine.capacity)
    machine.stamps = <uint64_t*>take(work, 8 * machine.capacity)
    return 0


cdef inline int load_program(Work* work, Machine* machine, program) except -1:
    """The pointers hold until the program next grows."""
    cdef int64_t[::1] code = program.code
    cdef const int64_t[::1] instructions = program.instructions, words = program.words
    cdef const uint8_t[::1] table = program.bytes
    cdef size_t count = len(instructions) // 4, register, lane
    machine.code, machine.instructions = &code[0], <const Instruction*>&instructions[0]
    machine.bytes, machine.byte_count = &table[0], len(table)
    machine.words, machine.word_count = &words[0], len(words)
    machine.registers = <int64_t*>with_room(
        work, machine.registers, &machine.capacity, count, 8 * STRIDE
    )
    machine.stamps = <uint64_t*>with_room(work, machine.stamps, &machine.stamp_capacity, count, 8)
    for register in range(machine.count, count):
        machine.stamps[register] = 0
        if machine.instructions[register].operation == CONSTANT:
            machine.stamps[register] = UINT64_MAX
            for lane in range(<size_t>MOST_LANES):
                lanes_of(machine, register)[lane] = machine.instructions[register].k
    machine.count = count
    return 0


cdef inline int64_t* lanes_of(Machine* machine, size_t register) noexcept nogil:
    """The inputs are the first registers. Whoever sets them adds one to `stamp`."""
    return machine.registers + STRIDE * register


cdef inline int run_tree(
    Work* work, Machine* machine, int root, uint16_t* lanes, size_t count, size_t first,
    size_t last, Answers answers,
) except -1 nogil:
    """`lanes` lists `count` of those from `first` up to `last`. Its order is lost."""
    cdef Group groups[MOST_LANES]  # they share no lane, so there is room
    cdef Group group
    cdef size_t waiting = count > 0, size, effort = 0
    cdef const int64_t* node
    cdef int64_t register
    groups[0] = Group(root, 0, count)
    while waiting:
        waiting -= 1
        group = groups[waiting]
        size = group.end - group.begin
        if machine.code[group.slot] <= 0:
            _give_verdict(answers, lanes + group.begin, size, <int>group.slot)
            continue
        node = machine.code + machine.code[group.slot]
        effort += (node[0] + 2) * (size + 8)
        for register in node[1:node[0] + 1]:
            if machine.stamps[register] >= machine.stamp:
                continue
            if 4 * size >= last - first:  # so the nodes above, which had more lanes, did too
                _compute_all(machine, register, first, last)
            else:
                _compute_some(machine, register, lanes + group.begin, size)
        node += node[0] + 1
        if node[0] == GUARD or node[0] == SWITCH:
            waiting += _fork(machine, node, lanes, group, groups + waiting)
        elif node[0] == RESULT:
            _give_result(machine, node + 1, answers, lanes + group.begin, size)
        else:
            _give_verdict(answers, lanes + group.begin, size, NO)
    return spend(work, effort)


cdef inline size_t _fork(
    Machine* machine, const int64_t* node, uint16_t* lanes, Group group, Group* parts
) noexcept nogil:
    """Write the groups that go on, and count them. A switch splits off one value at a time."""
    cdef const int64_t* values = lanes_of(machine, node[1])
    cdef int64_t first_slot = node + 4 - machine.code
    cdef uint64_t low = node[2], span = node[3], value
    cdef size_t count = 0, middle
    if node[0] == GUARD:
        middle = _split(values, low, span, lanes, group)
        if middle > group.begin:
            parts[0], count = Group(first_slot, group.begin, middle), 1
        if middle < group.end:
            parts[count] = Group(first_slot + 1, middle, group.end)
        return count + (middle < group.end)
    while group.begin < group.end:
        value = values[lanes[group.begin]]
        middle = _split(values, value, 0, lanes, group)
        parts[count] = Group(first_slot + min(value - low, span), middle, group.end)
        count, group.end = count + 1, middle
    return count


cdef inline size_t _split(
    const int64_t* values, uint64_t low, uint64_t span, uint16_t* lanes, Group group
) noexcept nogil:
    """Put last the lanes whose value is from `low` to `low + span`, and say where they begin."""
    cdef uint16_t inside[MOST_LANES]
    cdef size_t middle = group.begin, count = 0, place, is_inside
    cdef uint16_t lane
    for place in range(group.begin, group.end):
        lane = lanes[place]
        is_inside = <uint64_t>values[lane] - low <= span
        inside[count] = lanes[middle] = lane
        count += is_inside
        middle += 1 - is_inside
    memcpy(lanes + middle, inside, 2 * count)
    return middle


cdef inline void _give_verdict(
    Answers answers, const uint16_t* lanes, size_t count, int verdict
) noexcept nogil:
    cdef size_t place
    for place in range(count):
        answers.verdicts[lanes[place] * answers.stride] = verdict


cdef inline void _give_result(
    Machine* machine, const int64_t* sums, Answers answers, const uint16_t* lanes, size_t count
) noexcept nogil:
    cdef size_t word, place, stride = answers.stride * answers.width
    cdef const int64_t* values
    cdef uint64_t offset
    _give_verdict(answers, lanes, count, YES)
    for word in range(answers.width):
        values, offset = lanes_of(machine, sums[2 * word]), sums[2 * word + 1]
        for place in range(count):
            answers.words[lanes[place] * stride + word] = values[lanes[place]] + offset


cdef inline void _compute_some(
    Machine* machine, size_t register, const uint16_t* lanes, size_t count
) noexcept nogil:
    cdef Instruction it = machine.instructions[register]
    cdef int64_t* out = lanes_of(machine, register)
    cdef const int64_t* a = lanes_of(machine, it.a)
    cdef const int64_t* b = lanes_of(machine, it.b)
    cdef uint16_t lane
    for lane in lanes[:count]:
        out[lane] = _value(machine, it.operation, a[lane], b[lane], it.k)


cdef inline void _compute_all(
    Machine* machine, size_t register, size_t first, size_t last
) noexcept nogil:
    """A constant operation lets the C compiler make a tight loop for each common one."""
    cdef int64_t operation = machine.instructions[register].operation
    machine.stamps[register] = machine.stamp
    if operation == PLUS_TIMES:
        _compute_as(machine, PLUS_TIMES, register, first, last)
    elif operation == READ_BYTE:
        _compute_as(machine, READ_BYTE, register, first, last)
    elif operation == AND:
        _compute_as(machine, AND, register, first, last)
    elif operation == RIGHT:
        _compute_as(machine, RIGHT, register, first, last)
    elif operation == EQUAL:
        _compute_as(machine, EQUAL, register, first, last)
    else:
        _compute_as(machine, operation, register, first, last)


cdef inline void _compute_as(
    Machine* machine, int64_t operation, size_t register, size_t first, size_t last
) noexcept nogil:
    cdef Machine own = machine[0]  # a copy, which the stores below cannot be taken to change
    cdef Instruction it = own.instructions[register]
    cdef int64_t* out = lanes_of(&own, register)
    cdef const int64_t* a = lanes_of(&own, it.a)
    cdef const int64_t* b = lanes_of(&own, it.b)
    cdef size_t lane
    for lane in range(first, last):
        out[lane] = _value(&own, operation, a[lane], b[lane], it.k)


cdef inline int64_t _value(
    const Machine* machine, int64_t operation, int64_t a, int64_t b, uint64_t k
) noexcept nogil:
    cdef uint64_t total = <uint64_t>a + k
    if operation == PLUS:
        return total
    elif operation == PLUS_TIMES:
        return <uint64_t>a + <uint64_t>b * k
    elif operation == EQUAL:
        return <uint64_t>a == k
    elif operation == READ_BYTE:
        return machine.bytes[total if total < machine.byte_count else 0]
    elif operation == READ_WORD:
        return machine.words[total if total < machine.word_count else 0]
    elif operation == TIMES:
        return <uint64_t>a * <uint64_t>b
    elif operation == DIVIDE:  # as Python's, for the positive divisors that traces use
        return a // b - (a % b < 0) if b > 0 else 0
    elif operation == MODULO:
        return a % b + (b if a % b < 0 else 0) if b > 0 else 0
    elif operation == AND:
        return a & b
    elif operation == OR:
        return a | b
    elif operation == XOR:
        return a ^ b
    elif operation == LEFT:
        return <uint64_t>a << (b & 63)
    elif operation == RIGHT:
        return a >> (b if <uint64_t>b < 63 else 63)
    return min(a, b) if operation == MIN else max(a, b)
