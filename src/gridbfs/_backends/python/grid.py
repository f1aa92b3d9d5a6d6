"""A flat grid with a one-cell rim, so that a step is one addition and needs no bounds check."""


class RimmedGrid:
    """The rim cell at the end of each row also serves as the one before the next row."""

    def __init__(self, cells: bytes, rows: int, cols: int, rim: bytes) -> None:
        self.cols = cols
        self.stride = cols + 1
        self.steps = (self.stride, -1, 1, -self.stride)  # D, L, R, U
        self.cells = bytearray(rim * ((rows + 2) * self.stride))
        for row in range(rows):
            first = (row + 1) * self.stride
            self.cells[first : first + cols] = cells[row * cols : (row + 1) * cols]

    def rimmed(self, cell: int) -> int:
        """Where a cell of the bare board is."""
        return cell + cell // self.cols + self.stride

    def bare(self, cell: int) -> int:
        return cell - cell // self.stride - self.cols


def rimmed_size(rows: int, cols: int) -> int:
    return (rows + 2) * (cols + 1)
