"""From a file to bytes, and from bytes to text."""

import os
from typing import BinaryIO

from gridbfs._board.model import MAX_BYTES
from gridbfs._errors import BoardError, UsageTypeError

Path = str | bytes | os.PathLike[str] | os.PathLike[bytes]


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
        if len(chunk) < 1 << 20:  # the end; a terminal would wait for a second Ctrl-D
            break
    return b"".join(chunks)


def _check_length(size: int) -> None:
    if size > MAX_BYTES:
        raise BoardError(f"the input is too large: the limit is {MAX_BYTES:,} bytes")


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32; else Korean or Western Windows text."""
    from json import detect_encoding

    for encoding in (detect_encoding(data), "cp949"):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    return data.decode("cp1252", "replace")
