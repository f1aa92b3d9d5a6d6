from gridbfs._backends.counts import Counts
from gridbfs._backends.pieces import Placement

METHODS: dict[str, int]

def solve(
    cells: bytes,
    rows: int,
    cols: int,
    limit: int,
    memory: int,
    without: int = 0,
    log: list[str] | None = None,
) -> str | None: ...
def analyze(cells: bytes, rows: int, cols: int, memory: int, whole: bool) -> Counts: ...
def hardest(cells: bytes, rows: int, cols: int, memory: int) -> Placement | None: ...
