"""From a file to bytes, and from bytes to text."""

import os
from collections.abc import Sequence
from typing import BinaryIO

from gridbfs._board.model import MAX_BYTES
from gridbfs._errors import BoardError, UsageTypeError

Path = str | bytes | os.PathLike[str] | os.PathLike[bytes]

UNICODE = ("utf_8", "utf_16", "utf_32")
_ENCODINGS = (*UNICODE, "cp949", "cp1252", "latin_1")  # the last fits a title in any code page


def read_file(path: Path) -> bytes:
    if not isinstance(path, str | bytes | os.PathLike):
        raise UsageTypeError(f"read() takes a file's path, not {type(path).__name__}")
    with open(path, "rb") as file:
        size = os.fstat(file.fileno()).st_size
        _check_length(size)
        return file.read() if size else read_stream(file)


def read_stream(stream: BinaryIO) -> bytes:
    """All of a pipe or a device, unless it goes on for longer than any board."""
    chunks, size = [], 0
    while chunk := stream.read(1 << 20):
        chunks.append(chunk)
        size += len(chunk)
        _check_length(size)
        if len(chunk) < (1 << 20):  # the end; a terminal would wait for a second Ctrl-D
            break
    return b"".join(chunks)


def _check_length(size: int) -> None:
    if size > MAX_BYTES:
        raise BoardError(f"the input is too large: the limit is {MAX_BYTES:,} bytes")


def decode(data: bytes, encodings: Sequence[str] = _ENCODINGS) -> str:
    """The text in `data`. A byte-order mark decides; else UTF-8 comes first, if it fits."""
    from charset_normalizer import from_bytes  # late: clean judge input never needs it

    # With no sample to score, only validity counts. A row such as "#.#" scores as noise, and
    # would lose to whichever encoding turns it into letters.
    match = from_bytes(
        data, steps=1, chunk_size=0, cp_isolation=list(encodings), preemptive_behaviour=False
    ).best()
    if match is None:
        raise BoardError("the input is not text")
    return str(match)
