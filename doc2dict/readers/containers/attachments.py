"""Read the files that a mail, a PDF portfolio or a zip holds, each as a part under its name."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial

from doc2dict.errors import Doc2DictError, InputError, LimitError, ScannedDocumentError
from doc2dict.limits import MAX_DOCUMENT_BYTES, MAX_FILES, MAX_INPUT_BYTES, MAX_NESTING
from doc2dict.model.lines import Holder, Notice, Reading, ReadOptions
from doc2dict.readers import read
from doc2dict.readers.archive import Archive
from doc2dict.readers.containers.pieces import append
from doc2dict.readers.formats import FORMATS
from doc2dict.readers.source import GZIP, ZIP, Source, decompress, identify, is_companion

HIDDEN = re.compile(r"(?:^|/)(?:\.[^/.]|__MACOSX/)")
SURE = 0.9  # a word's confidence
LEGIBLE_SHARE = 0.75  # of the words, that are sure. A fax or a photographed page has 0.95.
FEWEST_WORDS = 10  # a logo has fewer


@dataclass
class Allowance:
    """What is left of the limits for all the files within one input. Sizes are in bytes."""

    files: int = MAX_FILES
    size: int = MAX_INPUT_BYTES
    text: int = MAX_DOCUMENT_BYTES
    nesting: int = MAX_NESTING


_LEFT: ContextVar[Allowance] = ContextVar("allowance")


@contextmanager
def holding_files() -> Iterator[None]:
    """Mark the reader of a container. One within another draws on the outer one's allowance."""
    left = _LEFT.get(None) or Allowance()
    token = _LEFT.set(left)
    left.nesting -= 1
    try:
        yield
    finally:
        left.nesting += 1
        _LEFT.reset(token)


def read_zip(data: bytes, options: ReadOptions) -> Reading:
    archive = Archive(data)
    members = [own for own in archive.file.infolist() if not own.is_dir()]
    if sum(member.file_size for member in members) > MAX_INPUT_BYTES:
        raise LimitError(f"it expands past the limit of {MAX_INPUT_BYTES // 10**6} MB")
    named = [(archive.name_of(own), partial(archive.expand, own)) for own in members]
    kept = [(name, own) for name, own in named if not (is_companion(name) or HIDDEN.search(name))]
    return read_files(kept, options, "zip")


@holding_files()
def read_files(
    named: Iterable[tuple[str, Callable[[], bytes]]], options: ReadOptions, format: str
) -> Reading:
    """Read an input that has nothing but other files."""
    files = Attachments(options)
    for name, fetch in named:
        files.add(name, fetch)
    if not files.parts and files.errors:
        raise type(files.errors[0])(f"none of its files can be read; {files.errors[0]}")
    if not files.parts:
        raise InputError("it holds no document")
    reading = Reading(format, [], sum(part.pages for part in files.parts if part.lines) or 1)
    reading.parts, reading.warnings = files.parts, files.warnings
    return reading


class Attachments:
    """The parts that some files make, and a warning for each file that cannot be read."""

    def __init__(self, options: ReadOptions) -> None:
        self.options = options._replace(pages=None, progress=None)
        self.parts: list[Reading] = []
        self.warnings: list[Notice] = []
        self.errors: list[Doc2DictError] = []

    def add(self, name: str, fetch: Callable[[], bytes]) -> None:
        name = " ".join(name.split())
        try:
            source = self._load(name, fetch)
            reading = read(source, self.options)
            if source.format == "image" and not _is_legible(reading):
                raise ScannedDocumentError("it is a picture with no clear text")
        except Doc2DictError as error:
            cause = str(error).removeprefix(f"{name}: ")
            self.errors.append(type(error)(f"{name}: {cause}"))
            self.warnings.append(Notice("unread_attachment", f"{name!r} was left out: {cause}"))
            return
        parts = under_name(name, reading)
        for part in parts:
            part.warnings = [
                warning._replace(message=f"{name}: {warning.message}") for warning in part.warnings
            ]
            for line in part.lines:
                if line.image is not None and line.image.holder is None:
                    line.image = line.image._replace(holder=Holder(source.data, source.format))
        self.parts += parts

    def _load(self, name: str, fetch: Callable[[], bytes]) -> Source:
        left = _LEFT.get()
        left.files -= 1
        if left.nesting < 0:
            raise LimitError(f"it is nested more than the limit of {MAX_NESTING} files deep")
        if left.files < 0 or left.size < 0:
            limits = f"{MAX_FILES:,} files or {MAX_INPUT_BYTES // 10**6} MB"
            raise LimitError(f"the earlier files already reach the limit of {limits}")
        try:
            data = fetch()
            data = decompress(data) if data.startswith(GZIP) else data
        except LimitError:
            left.size = -1  # finding that out cost as much as is allowed
            raise
        left.size -= len(data)  # whether or not it proves to be a document
        source = identify(name, data)
        if (text := _text_size(source)) > left.text:
            limit = MAX_DOCUMENT_BYTES // 10**6
            raise LimitError(f"the files together would exceed the limit of {limit} MB of text")
        left.text -= text
        return source


def under_name(name: str, reading: Reading) -> list[Reading]:
    """Return a document as a part with a heading, and after it any parts that it holds."""
    inner = reading.parts
    if inner and not inner[0].depth:  # a message, whose text comes before its attachments
        own, *inner = inner
        reading.lines, reading.traits = own.lines, own.traits
    reading.name, reading.parts = name, []
    for part in inner:
        part.depth += 1
    return [reading, *inner]


def _is_legible(picture: Reading) -> bool:
    """OCR makes stray words of a photograph or a chart, and is sure of most of a scan."""
    words = [word for scan in picture.scans.values() for word in scan.page.words]
    sure = sum(word.confidence >= SURE for word in words)
    return sure >= max(LEGIBLE_SHARE * len(words), FEWEST_WORDS)


def _text_size(source: Source) -> int:
    """Text and markup take many times their size in memory, and pictures do not."""
    format = FORMATS.get(source.format)
    if format is None or format.characters:
        return len(source.data)
    if not source.data.startswith(ZIP) or source.format == "zip":
        return 0
    parts = Archive(source.data).parts
    return sum(part.file_size for name, part in parts.items() if name.endswith(("ml", ".htm")))


def read_embedded(data: bytes) -> Reading | None:
    """Read a page or a text that a Word file holds. Return None for anything else."""
    try:
        source = identify("", data)
    except InputError:
        return None
    if source.format not in ("html", "text", "csv", "rtf", "mhtml", "eml"):
        return None
    reading = Reading(source.format, [], 1)
    own = source._replace(format="mhtml") if source.format == "eml" else source
    append(reading, read(own, ReadOptions()), 1)
    return reading
