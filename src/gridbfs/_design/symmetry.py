"""Boards that are the same but for a mirror or a turn."""


def upright(cells: bytes, cols: int) -> bytes:
    """The least of the board's mirror images and turns that keep its shape."""
    views = [cells]
    if len(cells) == cols * cols:
        views.append(b"".join(cells[col::cols] for col in range(cols)))
    starts = range(0, len(cells), cols)
    views += [b"".join(view[first : first + cols][::-1] for first in starts) for view in views]
    return min(*views, *(view[::-1] for view in views))
