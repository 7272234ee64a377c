"""A reader knows one format, and returns a document as lines in reading order.

`formats` lists them, and `source` tells which of them an input needs.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, get_args

from doc2dict.errors import LimitError, OptionError, naming
from doc2dict.limits import MAX_DOCUMENT_BYTES
from doc2dict.model.lines import Notice, Ocr, Origin, Reading, ReadOptions
from doc2dict.readers.formats import FORMATS, reader_of
from doc2dict.readers.source import UTF_16_MARKS, WRAPPER, Source, is_written_in_markdown
from doc2dict.system.decoding import decoded, is_utf_8

if TYPE_CHECKING:
    from doc2dict.readers.offsets import Offsets


def _submission(data: bytes, read_document: Callable[[int, int, str], Reading]) -> Reading:
    from doc2dict.readers.submission import read_submission

    return read_submission(data, read_document)


def read(source: Source, options: ReadOptions, offsets: Offsets | None = None) -> Reading:
    """Read a source with the reader for its format. Every error starts with the source's name."""
    if options.ocr not in get_args(Ocr):
        raise OptionError(f'ocr must be "auto", "always" or "never", not {options.ocr!r}')
    with naming(source.name):
        format = FORMATS.get(source.format)
        try:
            if format is None or format.characters:
                reading = _read_characters(source.data, source.format, offsets)
            else:
                reading = reader_of(source.format)(source.data, options)
        except RecursionError:
            raise LimitError("its elements are nested too deeply") from None
        if options.pages is not None and not (format and format.paged):
            _keep_pages(reading, options.pages)
        return reading


def read_string(text: str, format: str) -> Reading:
    """Read text in the format given, unless it is in EDGAR's wrapper."""
    if not WRAPPER.match(text):
        return _read_text(text, format)
    data = text.encode(errors="ignore")
    return _submission(data, lambda start, end, kind: _read_text(data[start:end].decode(), kind))


def _read_text(text: str | bytes, format: str) -> Reading:
    _check_size(len(text))
    if format == "text" and isinstance(text, str) and is_written_in_markdown(text):
        from doc2dict.readers.markdown import read_markdown

        return read_markdown(text)
    reading: Reading = reader_of(format)(text)
    return reading


def _read_at(text: str | bytes, format: str, origin: Origin, offsets: Offsets | None) -> Reading:
    if offsets is None or format not in ("html", "text"):
        return _read_text(text, format)
    return offsets.read(partial(_read_text, format=format), text, format == "html", origin)


def _read_characters(data: bytes, format: str, offsets: Offsets | None) -> Reading:
    if format != "submission":
        return _read_document(data, offsets, 0, len(data), format)
    if data.startswith(UTF_16_MARKS):
        return _read_wide_submission(data, offsets)
    return _submission(data, partial(_read_document, data, offsets))


def _read_wide_submission(data: bytes, offsets: Offsets | None) -> Reading:
    """Its documents are found in UTF-8, and then placed in the UTF-16 that they came in."""
    text, encoding, *_ = decoded(data)
    narrow = text.encode()
    done, place = 0, len(UTF_16_MARKS[0])

    def read_document(start: int, end: int, format: str) -> Reading:
        nonlocal done, place
        own = narrow[start:end].decode()
        first = place + len(narrow[done:start].decode().encode(encoding))
        done, place = end, first + len(own.encode(encoding))
        return _read_at(own, format, Origin(first, place, encoding), offsets)

    return _submission(narrow, read_document)


def _read_document(
    data: bytes, offsets: Offsets | None, start: int, end: int, format: str
) -> Reading:
    """Decode and read one HTML or text document, which may be a part of `data`."""
    _check_size(end - start)  # before anything makes a copy
    data = data[start:end]
    if format == "html" and is_utf_8(data):  # as its parser wants it
        return _read_at(data, format, Origin(start, end, "utf-8"), offsets)
    text, encoding, is_guess, lost = decoded(data)
    reading = _read_at(text, format, Origin(start, end, encoding), offsets)
    if is_guess:
        message = f"the text is not valid UTF-8 and declares no encoding; it was read as {encoding}"
        reading.warnings.append(Notice("guessed_encoding", message))
    elif lost:
        message = f"the text was read as {encoding}, in which {lost:,} characters are invalid"
        reading.warnings.append(Notice("unreadable_text", message))
    return reading


def _keep_pages(reading: Reading, spec: str) -> None:
    from doc2dict.readers.page_ranges import select_pages

    wanted = set(select_pages(spec, reading.pages))
    if reading.parts and len(wanted) < reading.pages:
        raise OptionError("pages cannot be chosen in a submission or zip: it has several files")
    reading.lines = [line for line in reading.lines if line.page in wanted]


def _check_size(size: int) -> None:
    if size > MAX_DOCUMENT_BYTES:
        limit = MAX_DOCUMENT_BYTES // 10**6
        raise LimitError(f"larger than the limit of {limit} MB for one HTML or text document")
