"""What a designer asks for, checked."""

from typing import Any, NamedTuple

from gridbfs._backends import choose
from gridbfs._board.model import check_size
from gridbfs._design.recipes import RECIPES, Recipe
from gridbfs._errors import UsageError, UsageTypeError
from gridbfs._limits import memory_limit, whole_number
from gridbfs._puzzles.base import Puzzle


class Order(NamedTuple):
    kind: type[Puzzle]
    recipe: Recipe
    moves: int
    unique: bool
    steps: int
    backend: str | None
    memory: int

    @property
    def size(self) -> int:
        return self.recipe.rows * self.recipe.cols


def place_order(
    kind: type[Puzzle],
    rows: int,
    cols: int,
    moves: int,
    unique: bool = False,
    steps: int | None = None,
    backend: str | None = None,
    max_memory: int | None = None,
    **options: Any,
) -> Order:
    makers = [
        make for base, make in RECIPES.items() if isinstance(kind, type) and issubclass(kind, base)
    ]
    if not makers:
        names = ", ".join(base.__name__ for base in RECIPES)
        raise UsageTypeError(f"kind must be one of the classes {names}, not {kind!r}")
    rows, cols = whole_number("rows", rows, least=1), whole_number("cols", cols, least=1)
    check_size(rows, cols)
    given = {name: value for name, value in options.items() if value is not None}
    for name in given.keys() - set(makers[0].options):
        raise UsageError(f"{name} does not apply to {kind.__name__}")
    choose(backend)
    size = rows * cols
    steps = max(2000, min(3000 * size, 300_000, 10**9 // size)) if steps is None else steps
    return Order(
        kind,
        makers[0](rows, cols, **given),
        whole_number("moves", moves),
        bool(unique),
        whole_number("steps", steps, least=1),
        backend,
        memory_limit(max_memory),
    )
