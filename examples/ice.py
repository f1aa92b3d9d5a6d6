"""The tutorial's puzzle, whole. Try `gridbfs show examples/ice.py:Ice examples/ice.txt`."""

from gridbfs.rules import Cell, Cells, Int, Look, Lost, Rules


class Ice(Rules):
    """Slide from S over every gem *, and come to rest on G. Each plank crosses one patch of ~."""

    planks: int = 0

    looks = {
        "skater": Look("disc", "teal", "@"),
        "gems": Look("diamond", "purple", "*"),
        "G": Look("ring", "green"),
        "~": Look("tile", "blue"),
    }

    def fields(self):
        return {
            "skater": Cell(self.grid.find("S")),
            "gems": Cells(self.grid.find_all("*")),
            "planks": Int(self.planks, below=self.planks + 1, better="more"),
        }

    def step(self, state, move):
        (row, col), gems, planks = state
        down, right = move
        while self.grid[row + down, col + right] != "#":
            row, col = row + down, col + right
            if self.grid[row, col] == "~":
                if planks == 0:
                    return Lost("you fall through the ice")
                planks -= 1
            gems = [gem for gem in gems if gem != (row, col)]
        return (row, col), gems, planks

    def won(self, state):
        skater, gems, _ = state
        return self.grid[skater] == "G" and not gems
