METHODS: dict[str, int]

def solve_coins(
    cells: bytes,
    rows: int,
    cols: int,
    limit: int,
    memory: int,
    without: int = 0,
    log: list[str] | None = None,
) -> str | None: ...
