"""A ball that rolls until it is stopped (LeetCode 490 and 505). It shows costs."""

from gridbfs.gallery._masks import FLOOR, WALLS, ends, unspaced
from gridbfs.rules import Cell, Field, Look, Rules

State = tuple[tuple[int, int]]


class RollingBall(Rules):
    """Roll the ball to rest on the goal, over the fewest cells. Only walls and edges stop it.

    The board is 0 and 1, or `.` and `#`. The start and the goal are the options, else `S` and `G`,
    else the two corners.

    >>> RollingBall(["S..#", "....", ".#G."]).solve()
    Solution(length=2, cost=4, moves='RD')
    """

    start: tuple[int, ...] = ()
    goal: tuple[int, ...] = ()

    looks = {"ball": Look("coin", "orange", "o"), "G": Look("ring", "green")}

    @classmethod
    def read_rows(cls, lines: list[str]) -> list[str]:
        return unspaced(lines)

    def fields(self) -> dict[str, Field]:
        first, self.last = ends(self.grid, self.start, self.goal)
        return {"ball": Cell(first)}

    def step(self, state: State, move: tuple[int, int]) -> State:
        ((row, col),), (down, right) = state, move
        while self.grid[row + down, col + right] in FLOOR:
            row, col = row + down, col + right
        return ((row, col),)

    def cost(self, state: State, move: tuple[int, int], after: State) -> int:
        ((row, col),), ((to_row, to_col),) = state, after
        return abs(to_row - row) + abs(to_col - col)

    def won(self, state: State) -> bool:
        return state[0] == self.last

    def draw_tile(self, state: State, cell: tuple[int, int]) -> str:
        return "G" if cell == self.last else "#" if self.grid[cell] in WALLS else "."
