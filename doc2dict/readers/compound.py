"""Open a compound file, the container of the older Office formats and of Outlook's messages."""

from __future__ import annotations

import io
import struct
from collections.abc import Iterator
from contextlib import contextmanager

from olefile import OleFileIO

from doc2dict.errors import DamagedFileError

# As olefile raises them, when it reads or writes.
FAULTS = (OSError, ValueError, IndexError, OverflowError, TypeError, struct.error)
TOO_OLD = "a file of {} 95 or earlier, which is not supported; save it as {}"


@contextmanager
def open_compound(data: bytes) -> Iterator[OleFileIO]:
    try:
        with OleFileIO(io.BytesIO(data)) as file:
            _check_chains(file)
            yield file
    except FAULTS:
        raise DamagedFileError("the Office file is truncated or damaged") from None


def with_stream(data: bytes, name: str, stream: bytearray) -> bytes:
    """Return a copy of the file in which a stream has other content, of the same length."""
    copy = io.BytesIO(data)
    OleFileIO(copy, write_mode=True).write_stream(name, bytes(stream))
    return copy.getvalue()


def _check_chains(file: OleFileIO) -> None:
    """A stream is a chain of sectors, and olefile would follow one that loops without end."""
    file.loadminifat()
    seen: set[tuple[bool, int]] = set()
    for entry in filter(None, file.direntries):
        table, sector = file.minifat if entry.is_minifat else file.fat, entry.isectStart
        while entry.size and sector < len(table):
            if (entry.is_minifat, sector) in seen:
                raise ValueError("a sector is used twice")
            seen.add((entry.is_minifat, sector))
            sector = table[sector]
