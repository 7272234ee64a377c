"""Pass handles and strings to and from PDFium, in the calls that are too rare for `calls`."""

from __future__ import annotations

import ctypes
from collections.abc import Callable
from typing import Any


def address(handle: Any) -> int:
    return ctypes.addressof(handle.contents) if handle else 0


def wide_text(function: Callable[..., int], *arguments: object) -> str:
    """Call a function that fills a buffer with UTF-16, and returns its length in bytes."""
    length = function(*arguments, None, 0)
    if length <= 2:
        return ""
    buffer = (ctypes.c_ushort * (length // 2 + 1))()
    function(*arguments, buffer, length)
    return bytes(buffer)[: length - 2].decode("utf-16-le", "replace")
