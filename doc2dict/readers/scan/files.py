"""Open a PNG, JPEG or TIFF file, and give each of its pages as it is displayed."""

from __future__ import annotations

import io
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from PIL import Image, ImageOps

from doc2dict.errors import DamagedFileError, LimitError
from doc2dict.limits import MAX_PIXELS

KINDS = ("PNG", "JPEG", "TIFF")
NO_PAGE = {254: (1, 3, 4, 5, 6, 7), 255: (2,)}  # values of NewSubfileType and SubfileType
LEAST_DPI = 97  # programs write 72 or 96 when they do not know
FAULTS = (OSError, ValueError, SyntaxError, EOFError, LookupError, TypeError, struct.error)
TOO_LARGE = f"the picture has more than the limit of {MAX_PIXELS:,} pixels"


@contextmanager
def _reading() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # of faulty metadata, and of sizes
            yield
    except Image.DecompressionBombError:
        raise LimitError(TOO_LARGE) from None
    except (*FAULTS, ArithmeticError):
        raise DamagedFileError("the picture is truncated or damaged") from None


class PictureFile:
    """Pages count from 1. Only a TIFF has more than one: other frames are previews or a film."""

    def __init__(self, data: bytes) -> None:
        with _reading():
            self.image = Image.open(io.BytesIO(data), formats=KINDS)
            self._frames = _page_frames(self.image) if self.image.format == "TIFF" else [0]
            self.page_count = len(self._frames)

    def scan(self, number: int) -> tuple[Image.Image, float]:
        """Return a page in grey or RGB, and its pixels to the inch, or 0 if it does not say."""
        with _reading():
            self.image.seek(self._frames[number - 1])
            if self.image.width * self.image.height > MAX_PIXELS:
                raise LimitError(TOO_LARGE)
            across, down = (float(value) for value in self.image.info.get("dpi", (0, 0)))
            page = _plain(ImageOps.exif_transpose(self.image))
            if 1.2 * down < across < 2.5 * down:  # a fax has half as many rows as it should
                page = page.resize((page.width, round(page.height * across / down)))
            return page, across if across >= LEAST_DPI else 0.0


def _page_frames(tiff: Any) -> list[int]:
    """Return the frames that are neither a reduced copy of another, nor a mask for one."""
    frames = []
    for index in range(tiff.n_frames):
        tiff.seek(index)
        if not any(tiff.tag_v2.get(tag) in kinds for tag, kinds in NO_PAGE.items()):
            frames.append(index)
    return frames or [0]


def _plain(image: Image.Image) -> Image.Image:
    if image.mode.startswith(("I", "F")):  # more than eight bits
        import numpy as np

        shades = np.nan_to_num(np.asarray(image, np.float32)).clip(0)
        return Image.fromarray((shades * (255 / max(shades.max(), 1e-6))).astype(np.uint8))
    if image.has_transparency_data:
        image = image.convert("RGBA")
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image)
    return image.convert("L" if image.mode in ("1", "L") else "RGB")
