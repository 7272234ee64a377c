"""Open a compound file, the container of the older Office formats and of Outlook's messages."""

from __future__ import annotations

import io
import struct
from collections.abc import Iterator
from contextlib import contextmanager

from olefile import OleFileIO

from doc2dict.errors import DamagedFileError


@contextmanager
def open_compound(data: bytes) -> Iterator[OleFileIO]:
    try:
        with OleFileIO(io.BytesIO(data)) as file:
            yield file
    except (OSError, ValueError, IndexError, OverflowError, struct.error):  # as olefile raises them
        raise DamagedFileError("the Office file is truncated or damaged") from None
