"""The rules of Baekjoon 1261."""

from gridbfs.rules import Cell, Field, Look, Rules

State = tuple[tuple[int, int]]


class FewestWalls(Rules):
    """Walk from the first corner to the last. Each wall, a 1, that you enter costs one."""

    looks = {"walker": Look("disc", "teal", "@"), "G": Look("ring", "green")}

    def fields(self) -> dict[str, Field]:
        self.last = self.rows - 1, self.cols - 1
        return {"walker": Cell((0, 0))}

    def step(self, state: State, move: tuple[int, int]) -> State | None:
        ((row, col),) = state
        ahead = row + move[0], col + move[1]
        return (ahead,) if ahead in self.grid else None

    def cost(self, state: State, move: tuple[int, int], after: State) -> int:
        return 1 if self.grid[after[0]] == "1" else 0

    def won(self, state: State) -> bool:
        return state[0] == self.last

    def draw_tile(self, state: State, cell: tuple[int, int]) -> str:
        return "G" if cell == self.last else "#" if self.grid[cell] == "1" else "."
