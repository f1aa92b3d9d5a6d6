"""A board under construction: rows come in one by one, and are checked against each other."""

from gridbfs._board.model import Board, Cell, Legend, check_size
from gridbfs._errors import BoardError

_END_LETTERS = {"start": "S", "goal": "G"}


class Draft:
    def __init__(self, legend: Legend, line: int, size: list[int] | None = None) -> None:
        self.legend = legend
        self.line = line
        self.size = size
        self.rows: list[str] = []
        self.lines: list[int] = []
        self.ends: dict[str, Cell] = {}
        if size is None:
            return
        check_size(size[0], size[1], line)
        if size[2:] and not legend.numeric:
            raise BoardError("the size line has three numbers; expected rows and columns", line)
        if size[2:] and size[2] < 0:
            raise BoardError(f"breaks must be 0 or more, not {size[2]}", line)

    @property
    def is_full(self) -> bool:
        return self.size is not None and len(self.rows) >= self.size[0]

    def add_row(self, row: str, line: int) -> None:
        self.rows.append(row)
        self.lines.append(line)

    def set_end(self, name: str, cell: Cell, line: int) -> None:
        if name in self.ends:
            raise BoardError(f"a second {name}; the first is at {self.ends[name]}", line)
        self.ends[name] = cell

    def finish(self) -> Board:
        rows, cols = self._shape()
        spelled = "".join(self.rows)
        cells = spelled.translate(self.legend.table)
        if self.legend.numeric:
            self._check_one_style(spelled, cols)
            cells = self._lift_ends(cells, cols)
        breaks = self.size[2] if self.size and self.size[2:] else None
        start, goal = self.ends.get("start"), self.ends.get("goal")
        return Board(rows, cols, cells.encode(), breaks, start, goal, self.line)

    def _shape(self) -> tuple[int, int]:
        if not self.rows:
            raise BoardError("the board is empty: it has no rows", self.line)
        widths = set(map(len, self.rows))
        rows, cols = len(self.rows), len(self.rows[0])
        if len(widths) > 1:
            cols = self.size[1] if self.size and self.size[1] in widths else cols
            index = next(i for i, row in enumerate(self.rows) if len(row) != cols)
            cause = f"ragged row: it has {len(self.rows[index])} cells, not {cols}"
            raise BoardError(cause, self.lines[index])
        if self.size and self.size[:2] != [rows, cols]:
            cause = (
                f"the size line says {self.size[0]} rows of {self.size[1]} cells,"
                f" but the board has {rows} rows of {cols}"
            )
            if self.size[:2] == [cols, rows]:
                cause += "; N and M look swapped (rows come first)"
            raise BoardError(cause, self.line)
        check_size(rows, cols, self.line)
        return rows, cols

    def _check_one_style(self, spelled: str, cols: int) -> None:
        """Refuse digits among drawn cells: "1.0" is more likely one number than three cells."""
        digit, drawn = (
            min((spelled.index(letter) for letter in style if letter in spelled), default=-1)
            for style in ("01", ".#")
        )
        if digit >= 0 and drawn >= 0:
            later = max(digit, drawn)
            cause = f"{spelled[later]!r} mixes two styles; write walls with 0 and 1, or . and #"
            raise BoardError(cause, self.lines[later // cols])

    def _lift_ends(self, cells: str, cols: int) -> str:
        """Note where S and G are drawn, and put floor in their place."""
        for name, letter in _END_LETTERS.items():
            index = cells.find(letter)
            while index >= 0:
                self.set_end(name, divmod(index, cols), self.lines[index // cols])
                index = cells.find(letter, index + 1)
            cells = cells.replace(letter, self.legend.floor)
        return cells
