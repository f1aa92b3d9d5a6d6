"""Boards that come as arrays. NumPy is used only on what is already a NumPy-like array."""

from typing import Any

from gridbfs._board.bits import PADDING
from gridbfs._board.model import check_size
from gridbfs._errors import BoardError


def pack_numbers(board: Any) -> tuple[int, int, bytes] | None:
    """Rows, columns and wall bits of a numeric NumPy-like array; None for anything else."""
    if not hasattr(board, "__array__"):
        return None
    import numpy

    array = numpy.asarray(board)
    if array.dtype.kind not in "biufc":
        return None
    rows, cols = _checked_shape(array.shape)
    bits = numpy.packbits(array.astype(bool, copy=False), axis=None, bitorder="little")
    return rows, cols, bits.tobytes() + bytes(PADDING)


def array_rows(board: Any) -> Any:
    """The rows of an array or a buffer, as lists. Anything else comes back as it is."""
    if hasattr(board, "__array__"):
        import numpy

        array = numpy.asarray(board)
        if array.ndim == 1 and array.dtype.kind in "OSUT":  # each item is a whole row
            check_size(len(array), 1)
        else:
            _checked_shape(array.shape)
        return array.tolist()
    try:
        view = memoryview(board)
    except TypeError:
        return board
    return _buffer_rows(view)


def _buffer_rows(view: memoryview) -> list[list[Any]]:
    import struct

    rows, cols = _checked_shape(view.shape or ())
    try:  # memoryview.tolist() knows the machine's own byte order only
        cells = [cell for (cell,) in struct.iter_unpack(view.format, view.tobytes())]
    except (struct.error, ValueError):
        raise BoardError(f"cannot read a buffer of format {view.format!r}") from None
    return [cells[row * cols : (row + 1) * cols] for row in range(rows)]


def _checked_shape(shape: tuple[int, ...]) -> tuple[int, int]:
    if len(shape) != 2:
        raise BoardError(f"a board is a 2-D array, but this one has shape {tuple(shape)}")
    check_size(*shape)
    return shape[0], shape[1]
