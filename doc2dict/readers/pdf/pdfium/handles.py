"""Pass handles and strings to and from PDFium, in the calls that are too rare for `calls`."""

from __future__ import annotations

import ctypes
import re
from collections.abc import Callable
from typing import Any

from pypdfium2 import raw

USUAL_TEXT = 128  # characters; a longer one takes a second call
_ESCAPE = re.compile(rb"#([0-9A-Fa-f]{2})")


def address(handle: Any) -> int:
    return ctypes.addressof(handle.contents) if handle else 0


def wide_text(function: Callable[..., int], *arguments: object) -> str:
    """Call a function that fills a buffer with UTF-16, and returns its length in bytes."""
    buffer = (ctypes.c_ushort * USUAL_TEXT)()
    if (length := function(*arguments, buffer, 2 * USUAL_TEXT)) > 2 * USUAL_TEXT:
        buffer = (ctypes.c_ushort * (length // 2 + 1))()
        function(*arguments, buffer, length)
    return bytes(buffer)[: max(length - 2, 0)].decode("utf-16-le", "replace")


def unescaped(name: bytes) -> str:
    """Return the text of a name as a file writes it, where `#20` is a space."""
    return _ESCAPE.sub(lambda code: bytes([int(code[1], 16)]), name).decode(errors="replace")


def bounds_of(item: Any) -> list[float]:
    """Return an object's left, bottom, right and top."""
    edges = [ctypes.c_float() for _ in range(4)]
    raw.FPDFPageObj_GetBounds(item, *edges)
    return [edge.value for edge in edges]


def opacity_of(bitmap: Any) -> list[bytes]:
    """Return the opacity of rendered text, row by row, and free the bitmap."""
    if not bitmap:
        return []
    height, stride = raw.FPDFBitmap_GetHeight(bitmap), raw.FPDFBitmap_GetStride(bitmap)
    pixels = ctypes.string_at(raw.FPDFBitmap_GetBuffer(bitmap), height * stride)
    raw.FPDFBitmap_Destroy(bitmap)
    return [pixels[row * stride + 3 : (row + 1) * stride : 4] for row in range(height)]


def font_name(font: Any) -> str:
    buffer = ctypes.create_string_buffer(256)
    raw.FPDFFont_GetBaseFontName(font, buffer, len(buffer))
    return buffer.value.decode(errors="replace")


def font_program(font: Any) -> bytes:
    length = ctypes.c_size_t()
    raw.FPDFFont_GetFontData(font, None, 0, length)
    program = (ctypes.c_uint8 * length.value)()
    raw.FPDFFont_GetFontData(font, program, length.value, length)
    return bytes(program)


def saved(document: Any) -> bytes:
    """Return a document as PDFium writes it, with no dictionary inside a compressed stream."""
    blocks = []

    def write(_: object, block: int, size: int) -> int:
        blocks.append(ctypes.string_at(block, size))
        return 1

    writer = raw.FPDF_FILEWRITE(version=1)
    writer.WriteBlock = type(writer.WriteBlock)(write)
    raw.FPDF_SaveAsCopy(document, writer, raw.FPDF_NO_INCREMENTAL)
    return b"".join(blocks)
