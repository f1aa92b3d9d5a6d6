"""What every family's `analyze` returns."""

Counts = tuple[int | None, int, int, int]  # length, solutions, states, dead states
