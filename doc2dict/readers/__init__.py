"""A reader knows one format, and returns a document as lines in reading order.

Each is imported when it is first used, so that a cold start pays for one format only.
"""

from __future__ import annotations

from collections.abc import Callable

from doc2dict.errors import InputError, LimitError, OptionError
from doc2dict.limits import MAX_DOCUMENT_BYTES
from doc2dict.model.lines import Reading, ReadOptions
from doc2dict.readers.source import WRAPPER, Source
from doc2dict.system.decoding import decode


def _html(text: str) -> Reading:
    from doc2dict.readers.html import read_html

    return read_html(text)


def _text(text: str) -> Reading:
    from doc2dict.readers.text import read_text

    return read_text(text)


def _submission(text: str) -> Reading:
    from doc2dict.readers.submission import read_submission

    return read_submission(text, _read_document)


def _pdf(data: bytes, options: ReadOptions) -> Reading:
    from doc2dict.readers.pdf import read_pdf

    return read_pdf(data, options)


TEXT_READERS: dict[str, Callable[[str], Reading]] = {
    "html": _html,
    "text": _text,
    "submission": _submission,
}
BINARY_READERS: dict[str, Callable[[bytes, ReadOptions], Reading]] = {"pdf": _pdf}


def read(source: Source, options: ReadOptions) -> Reading:
    """Read a source with the reader for its format. Every error starts with the source's name."""
    try:
        if source.format in BINARY_READERS:
            return BINARY_READERS[source.format](source.data, options)
        _check_size(len(source.data), source.format)  # before decoding makes a copy
        reading = read_string(decode(source.data), source.format)
        if options.pages is not None:
            _keep_pages(reading, options.pages)
        return reading
    except (InputError, OptionError) as error:
        raise type(error)(f"{source.name}: {error}") from None


def read_string(text: str, format: str) -> Reading:
    """Read text in the format given, unless it is in EDGAR's wrapper."""
    return _read_document(text, "submission" if WRAPPER.match(text) else format)


def _read_document(text: str, format: str) -> Reading:
    _check_size(len(text), format)
    return TEXT_READERS[format](text)


def _keep_pages(reading: Reading, spec: str) -> None:
    from doc2dict.readers.page_ranges import select_pages

    wanted = set(select_pages(spec, reading.pages))
    if reading.parts and len(wanted) < reading.pages:
        raise OptionError("pages cannot be chosen in a submission, whose documents each start at 1")
    reading.lines = [line for line in reading.lines if line.page in wanted]


def _check_size(size: int, format: str) -> None:
    if size > MAX_DOCUMENT_BYTES and format != "submission":
        limit = MAX_DOCUMENT_BYTES // 10**6
        raise LimitError(f"larger than the limit of {limit} MB for one HTML or text document")
