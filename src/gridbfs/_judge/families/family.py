"""What each puzzle's families have in common: hunting for a board with a trait."""

from collections.abc import Callable, Iterator, Mapping
from typing import ClassVar

from gridbfs._board.model import Board
from gridbfs._dice import Dice
from gridbfs._judge.edits import compacted, half_turned, transposed
from gridbfs._judge.problems import Problem

Named = tuple[str, Board]  # what a board probes, and the board
Trait = Callable[[Board], bool]

_HUNT_TRIES = 1500
_COMPACT_TRIES = 120


class Families:
    least_side: ClassVar[int]  # for a legal board
    hunt_side: ClassVar[int]  # where the first round looks for traits

    def __init__(self, problem: Problem, dice: Dice, side: int) -> None:
        self.problem, self.dice, self.side = problem, dice, side
        self._hopeless: set[str] = set()

    def edges(self) -> Iterator[Named]:
        """The smallest and the thinnest boards."""
        raise NotImplementedError

    def traits(self) -> Mapping[str, Trait]:
        """Each is true of a board on which one rule decides the answer."""
        raise NotImplementedError

    def built(self, number: int) -> Iterator[Named]:
        """Aimed boards that are too rare to hunt for, for round `number`."""
        raise NotImplementedError

    def random(self, side: int) -> Board:
        """A legal board with no side over `side`."""
        raise NotImplementedError

    def largest(self) -> Iterator[Named]:
        """The worst cases at full size, the most telling first."""
        raise NotImplementedError

    def round(self, number: int) -> Iterator[Named]:
        """A board for each trait, and random ones. Those of round 0 are made small."""
        side = min(self.side, self.hunt_side + number % 3)
        for name, trait in self.traits().items():
            if name not in self._hopeless and (board := self._hunt(name, trait, side)):
                if number == 0:
                    board = self.smallest(board, trait, _COMPACT_TRIES)
                yield from ((name, view) for view in self.views(board, 2))
        yield from self.built(number)
        for _ in range(12 + 12 * min(number, 8)):
            limit = self.dice.pick([side, side + 2, 10, 20, 10 + 10 * min(number, 5)])
            yield "random", self.random(min(self.side, limit))

    def _hunt(self, name: str, trait: Trait, side: int) -> Board | None:
        found = next(filter(trait, (self.random(side) for _ in range(_HUNT_TRIES))), None)
        if found is None and side == self.side:
            self._hopeless.add(name)
        return found

    def smallest(self, board: Board, trait: Trait, tries: int) -> Board:
        return [board, *compacted(self.problem, board, trait, self.dice, tries)][-1]

    def views(self, board: Board, count: int) -> list[Board]:
        """Mirror images with the same answer, for programs that are wrong in one direction only."""
        turned = half_turned(board)
        return [board, transposed(board), turned, transposed(turned)][:count]

    def length(self, board: Board) -> int | None:
        found = self.problem.kind(board).solve(self.problem.cap)
        return None if found is None else found.length


def drawn(*rows: str, breaks: int | None = None) -> Board:
    return Board(len(rows), len(rows[0]), "".join(rows).encode(), breaks)
