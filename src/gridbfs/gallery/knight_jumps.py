"""Steps and a few knight's jumps (Baekjoon 1600). It shows moves with long names."""

from gridbfs import BoardError
from gridbfs.gallery._masks import FLOOR, WALLS, ends, unspaced
from gridbfs.rules import STEPS, Cell, Field, Int, Look, Rules

JUMPS = {
    "DDL": (2, -1),
    "DDR": (2, 1),
    "LLD": (1, -2),
    "LLU": (-1, -2),
    "RRD": (1, 2),
    "RRU": (-1, 2),
    "UUL": (-2, -1),
    "UUR": (-2, 1),
}

State = tuple[tuple[int, int], int]


class KnightJumps(Rules):
    """Reach the goal by steps, and by at most `jumps` knight's jumps over anything.

    The board is 0 and 1, or `.` and `#`. The start and the goal are the options, else `S` and `G`,
    else the two corners.

    >>> KnightJumps(["0100", "0100"], jumps=1).solve().moves
    'RRD R'
    """

    jumps: int = 1
    start: tuple[int, ...] = ()
    goal: tuple[int, ...] = ()

    moves = STEPS | JUMPS
    looks = {"knight": Look("disc", "purple", "K"), "G": Look("ring", "green")}

    @classmethod
    def read_rows(cls, lines: list[str]) -> list[str]:
        return unspaced(lines)

    def fields(self) -> dict[str, Field]:
        if self.jumps < 0:
            raise BoardError(f"jumps must be 0 or more, not {self.jumps}")
        first, self.last = ends(self.grid, self.start, self.goal)
        return {"knight": Cell(first), "jumps": Int(self.jumps, self.jumps + 1, better="more")}

    def step(self, state: State, move: tuple[int, int]) -> State | None:
        (row, col), jumps = state
        down, right = move
        if down and right:
            jumps -= 1
        ahead = row + down, col + right
        return (ahead, jumps) if jumps >= 0 and self.grid[ahead] in FLOOR else None

    def won(self, state: State) -> bool:
        return state[0] == self.last

    def draw_tile(self, state: State, cell: tuple[int, int]) -> str:
        return "G" if cell == self.last else "#" if self.grid[cell] in WALLS else "."
