"""Write out the pictures that a document holds. One that it only points to is never fetched."""

from __future__ import annotations

import binascii
import hashlib
import io
import os
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import chain, groupby
from pathlib import Path
from urllib.parse import unquote_to_bytes

import filetype

from doc2dict.limits import MAX_PIXELS
from doc2dict.model.blocks import Block
from doc2dict.model.lines import Holder
from doc2dict.readers.source import ZIP, Source
from doc2dict.system.whole_files import write_file

DPI = 200  # at which a picture is taken from its page
BITMAPS = ("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP")
_Found = Iterator[tuple[Block, bytes]]


def save_pictures(
    source: Source, password: str | None, blocks: list[Block], folder: Path, start: Path = Path()
) -> None:
    """Write each picture to a file in `folder`, whose path from `start` becomes its `src`.

    The name comes from the content, so documents can share a folder, and a logo is written once.
    """
    held: dict[Holder, list[Block]] = {}
    whole = Holder(source.data, source.format)
    for block in blocks:
        if block.image is not None and (block.image.holder or source.format != "image"):
            held.setdefault(block.image.holder or whole, []).append(block)
    for block, data in chain(*[_found(holder, password, own) for holder, own in held.items()]):
        # What is not plainly a bitmap, such as SVG, may hold a script.
        if block.image is not None and (kind := filetype.image_match(data)):
            path = folder / f"{hashlib.sha256(data).hexdigest()[:16]}.{kind.extension}"
            if not path.is_file():
                write_file(path, data)
            with suppress(ValueError):  # on Windows, no path leads from one drive to another
                path = Path(os.path.relpath(path, start))
            block.image = block.image._replace(src=path.as_posix())


def _found(holder: Holder, password: str | None, pictures: list[Block]) -> _Found:
    if holder.format == "image":
        yield from ((block, holder.data) for block in pictures)
    elif holder.format == "pdf":
        yield from _from_pages(holder.data, password, pictures)
    elif holder.data.startswith(ZIP):
        yield from _from_archive(holder.data, pictures)
    yield from _inline(pictures)


def _from_pages(data: bytes, password: str | None, pictures: list[Block]) -> _Found:
    """A picture may be tiled, masked or turned, so it is taken as its page shows it."""
    from PIL import Image

    from doc2dict.readers.pdf.pdfium import PdfFile

    with PdfFile(data, password) as pdf:
        for number, group in groupby(pictures, lambda block: block.page):
            blocks = list(group)
            boxes = [block.box for block in blocks if block.box]
            with closing(pdf.parts(number, boxes, DPI / 72)) as parts:  # it holds PDFium's lock
                for block, part in zip(blocks, parts, strict=True):
                    stream = io.BytesIO()
                    size, pixels = (part.width, part.height), bytes(part.data)
                    Image.frombytes("RGB", size, pixels, "raw", "BGRX").save(stream, "PNG")
                    yield block, stream.getvalue()


def _from_archive(data: bytes, pictures: list[Block]) -> _Found:
    from doc2dict.readers.archive import Archive

    archive = Archive(data)
    contents: dict[str, bytes] = {}
    for block in pictures:
        if block.image is not None and (name := block.image.src) in archive:
            if name not in contents:
                contents[name] = archive.read_picture(name)
            crop = block.image.crop
            yield block, _cropped(contents[name], crop) if crop else contents[name]


def _cropped(data: bytes, crop: tuple[float, ...]) -> bytes:
    """Keep only what the document shows. A picture that cannot be cut is not given at all."""
    from PIL import Image

    stream = io.BytesIO()
    try:
        with Image.open(io.BytesIO(data), formats=BITMAPS) as whole:
            if whole.width * whole.height > MAX_PIXELS:
                return b""
            left, right = (round(share * whole.width) for share in crop[::2])
            top, bottom = (round(share * whole.height) for share in crop[1::2])
            shown = whole.crop((left, top, whole.width - right, whole.height - bottom))
            shown.save(stream, "JPEG" if whole.format in ("JPEG", "MPO") else "PNG", quality=95)
    except (OSError, ValueError, SyntaxError, SystemError, Image.DecompressionBombError):
        return b""
    return stream.getvalue()


def _inline(pictures: list[Block]) -> _Found:
    for block in pictures:
        if block.image is not None and block.image.src[:5].lower() == "data:":
            header, _, body = block.image.src.partition(",")
            data = unquote_to_bytes(body)
            with suppress(binascii.Error):
                is_encoded = header.lower().endswith(";base64")
                yield block, binascii.a2b_base64(data + b"==") if is_encoded else data
