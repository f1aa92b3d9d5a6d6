"""What tracing builds, in the flat arrays that the kernel runs (pyx/rules/machine.pxd).

A *register* holds one int64 for each state of a batch. It is the result of one instruction, and
equal instructions share a register, so work that several moves need is done once.

`code` holds a decision tree for each move's `step`, for each move's `cost`, and for `won`. A *slot*
is a place in `code` that points to a node. A slot that is 0 or less is *open*: the kernel calls
Python there, and counts up to 0 before it asks for a trace. The first slots are the trees' roots.
A node is the number of registers to compute, those registers, and then one of:

    GUARD, register, low, span, a slot for outside low to low + span, a slot for inside
    SWITCH, register, low, span, a slot for each value
    RESULT, and for each word a register and a number to add to it
    NOTHING
"""

from array import array
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

(INPUT, CONSTANT, PLUS, PLUS_TIMES, EQUAL, READ_BYTE, READ_WORD) = range(7)  # these use `k`
(TIMES, DIVIDE, MODULO, AND, OR, XOR, LEFT, RIGHT, MIN, MAX) = range(7, 17)
GUARD, SWITCH, RESULT, NOTHING = range(4)

LARGEST = (1 << 63) - 1  # of the values that a register holds; the least is its negative
PATIENCE = 30  # calls to Python at an open slot before it is worth a trace

_OBJECT_BYTES = 500  # of Python's, for a register or a fork

Terms = tuple[tuple[int, int], ...]  # a sum of (register, factor), in the order of the registers
Sum = tuple[Terms, int]  # and a number to add


class Decision(NamedTuple):
    """Is `terms` from `low` to `high`? Or, for a switch, which of those values is it?"""

    kind: int
    terms: Terms
    low: int
    high: int


class Fork(NamedTuple):
    """A node that makes a decision."""

    first_slot: int
    parent_slot: int
    decision: Decision
    computed: list[int]


class Program:
    def __init__(self, roots: int, inputs: int, register_bytes: int) -> None:
        self.code = array("q", [-PATIENCE]) * roots
        self.instructions = array("q")  # four numbers each: the operation, a, b and k
        self.bytes, self.words = array("B", [0]), array("q", [0])  # all tables, end to end
        self.size = 8 * roots  # in bytes, the kernel's registers included
        self._register_bytes = register_bytes + _OBJECT_BYTES
        self._registers: dict[tuple[int, int, int, int], int] = {}
        self._sums: dict[Terms, int] = {}
        self._forks: list[Fork] = []
        for word in range(inputs):
            self.register(INPUT, k=word)

    def register(self, operation: int, a: int = 0, b: int = 0, k: int = 0) -> int:
        """`a` and `b` are registers. The kernel's sums wrap, so `k` may too."""
        instruction = operation, a, b, _wrapped(k)
        if (register := self._registers.get(instruction)) is None:
            register = self._registers[instruction] = len(self._registers)
            self.instructions.extend(instruction)
            self.size += self._register_bytes
        return register

    def register_of(self, terms: Terms, offset: int = 0) -> int:
        if not terms:
            return self.register(CONSTANT, k=offset)
        if (total := self._sums.get(terms)) is None:
            is_plain = terms[0][1] == 1
            total = terms[0][0] if is_plain else self.register(CONSTANT)
            for register, factor in terms[is_plain:]:
                total = self.register(PLUS_TIMES, total, register, factor)
            self._sums[terms] = total
        return self.register(PLUS, total, k=offset) if offset else total

    def add_table(self, numbers: Sequence[int]) -> tuple[int, int]:
        """The operation that reads these numbers, and the place of the first."""
        is_small = isinstance(numbers, bytes) or (min(numbers) >= 0 and max(numbers) < 256)
        table = self.bytes if is_small else self.words
        table += array(table.typecode, numbers)
        self.size += 2 * table.itemsize * len(numbers)
        return READ_BYTE if is_small else READ_WORD, len(table) - len(numbers)

    def fork_of(self, slot: int) -> Fork | None:
        """The node that holds `slot`, or None for a root."""
        place = bisect_right(self._forks, slot, key=lambda fork: fork.first_slot)
        return self._forks[place - 1] if place else None

    def graft(
        self, slot: int, decisions: Iterable[tuple[Decision, int]], result: list[Sum] | None
    ) -> None:
        """Hang a trace on an open slot: its decisions, each with its answer, and then a leaf."""
        slot, ready = self._lay_forks(slot, decisions)
        words = [(self.register_of(terms), _wrapped(offset)) for terms, offset in result or ()]
        self._open_node(slot, [register for register, _ in words], ready)
        self.code.append(NOTHING if result is None else RESULT)
        self.code.extend(number for word in words for number in word)

    def graft_open(self, slot: int, decisions: Iterable[tuple[Decision, int]], calls: int) -> int:
        """The same for a trace that broke off. It ends in a slot that stays open for `calls`."""
        slot, _ = self._lay_forks(slot, decisions)
        self.code[slot] = -calls
        return slot

    def _lay_forks(
        self, slot: int, decisions: Iterable[tuple[Decision, int]]
    ) -> tuple[int, set[int]]:
        """The traced state came to `slot`, so the forks above have given its answers already."""
        above = list(self._forks_above(slot))
        made = {fork.decision for fork in above}
        ready = {register for fork in above for register in fork.computed}
        for decision, answer in decisions:
            if decision not in made:
                made.add(decision)
                slot = self._add_fork(slot, decision, ready) + answer
        return slot, ready

    def _forks_above(self, slot: int) -> Iterator[Fork]:
        while fork := self.fork_of(slot):
            yield fork
            slot = fork.parent_slot

    def _add_fork(self, slot: int, decision: Decision, ready: set[int]) -> int:
        kind, terms, low, high = decision
        register = self.register_of(terms)
        computed = self._open_node(slot, [register], ready)
        self.code.extend((kind, register, _wrapped(low), _wrapped(high - low)))
        self._forks.append(fork := Fork(len(self.code), slot, decision, computed))
        slots = 2 if kind == GUARD else high - low + 1
        self.code.extend([-PATIENCE] * slots)
        self.size += _OBJECT_BYTES + 16 * slots
        return fork.first_slot

    def _open_node(self, slot: int, wanted: list[int], ready: set[int]) -> list[int]:
        """Begin a node that computes all that `wanted` needs, but for what is `ready` above it."""
        computed = []
        while wanted:
            register = wanted.pop()
            operation, a, b, _ = self.instructions[4 * register : 4 * register + 4]
            if operation > CONSTANT and register not in ready:
                ready.add(register)
                computed.append(register)
                wanted += a, b
        computed.sort()  # a register's operands were numbered before it
        self.code[slot] = len(self.code)
        self.code.extend((len(computed), *computed))
        self.size += 64 + 32 * len(computed)
        return computed


def _wrapped(number: int) -> int:
    return ((number + (1 << 63)) & ((1 << 64) - 1)) - (1 << 63)
