"""Make a failing board smaller, keeping it legal and failing.

Each try runs the program, which is slow, while the solver is nearly free. So plain cuts go
first, those that keep the optimum before the rest. Then the solver looks for smaller boards with
the same optimum, and the families for smaller boards of any kind.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

from gridbfs._board.model import Board, find_all
from gridbfs._judge.edits import compacted, cuts, size_of
from gridbfs._judge.families.family import Families

_SMALL = 400  # cells; up to here, the solver is nearly free


class OutOfTries(Exception):
    """Raised by `fails` when shrinking has cost enough."""


def shrink(families: Families, board: Board, fails: Callable[[Board], bool]) -> Board:
    """`board`, or the smallest that was found for which `fails` was true."""
    shrinker = _Shrinker(families, board, fails)
    with suppress(OutOfTries):
        while shrinker.improve(shrinker.cuts()) or shrinker.improve(shrinker.leaps()):
            pass
        shrinker.tidy()
    return shrinker.best


class _Shrinker:
    def __init__(self, families: Families, board: Board, fails: Callable[[Board], bool]) -> None:
        self._families, self._problem, self._fails = families, families.problem, fails
        self._tried = {hash(board)}
        self._leaps_left = 110
        self.best = board

    def _is_new(self, board: Board) -> bool:
        return hash(board) not in self._tried and self._problem.is_legal(board)

    def improve(self, candidates: Iterable[Board]) -> bool:
        for board in filter(self._is_new, candidates):
            self._tried.add(hash(board))
            if self._fails(board):
                self.best = board
                return True
        return False

    def _optimum(self, board: Board) -> int | None:
        """With no cap, and for a route less the straight distance, which every cut changes."""
        found = self._problem.kind(board).solve()
        straight = board.rows + board.cols if self._problem.between_corners else 0
        return None if found is None else found.length - straight

    def cuts(self) -> Iterator[Board]:
        best = self.best
        boards: Iterable[Board] = filter(self._is_new, cuts(self._problem, best))
        if size_of(best) <= _SMALL:
            optimum = self._optimum(best)
            boards = sorted(boards, key=lambda board: self._optimum(board) != optimum)
        breaks = sorted({1, (best.allowance or 1) - 1} - {0}) if (best.allowance or 1) > 1 else []
        return chain((best._replace(allowance=fewer) for fewer in breaks), boards)

    def leaps(self) -> Iterator[Board]:
        """Smaller boards that no cut leads to."""
        best = self.best
        if size_of(best) > _SMALL:
            return
        boards = chain.from_iterable(zip(self._alike(), self._unlike(), strict=False))
        for board in filter(None, islice(boards, 400)):
            if self._leaps_left and size_of(board) < size_of(best) and self._is_new(board):
                self._leaps_left -= 1
                yield board
            elif not self._leaps_left:
                return

    def _alike(self) -> Iterator[Board | None]:
        best, optimum = self.best, self._optimum(self.best)

        def keeps(board: Board) -> bool:
            return self._optimum(board) == optimum

        while True:
            smaller = compacted(self._problem, best, keeps, self._families.dice, 100)
            yield next(smaller, None)

    def _unlike(self) -> Iterator[Board | None]:
        """Of a few random smaller boards, the one with the longest optimum."""
        families, best = self._families, self.best
        side = max(families.least_side, min(families.side, max(best.rows, best.cols)))
        while True:
            boards = (families.random(side) for _ in range(6))
            smaller = [board for board in boards if size_of(board) < size_of(best)]
            yield max(smaller, key=lambda board: self._optimum(board) or 0, default=None)

    def tidy(self) -> None:
        """Clear the walls that play no part."""
        floor, wall = self._problem.legend.letters[:2]
        for index in find_all(self.best.cells, wall) if size_of(self.best) <= _SMALL else ():
            cells = self.best.cells
            self.improve(
                [self.best._replace(cells=cells[:index] + bytes([floor]) + cells[index + 1 :])]
            )
