"""Read what a PDF says of itself: its outline, its description, its attachments and its roles."""

from __future__ import annotations

import ctypes
import re
from functools import cached_property
from typing import Any

from pypdfium2 import raw

from doc2dict.readers.pdf.bookmarks import Bookmark
from doc2dict.readers.pdf.pdfium.handles import address, saved, unescaped, wide_text
from doc2dict.readers.source import check_size

_ROLE_MAP = re.compile(rb"/RoleMap\s*(?:(\d+ \d+) R|<<([^>]*))")
_NAME = re.compile(rb"/([^\s/]+)")
_PORTFOLIO = re.compile(rb"/Collection\s*(?:\d+ \d+ R|<<)")
_LAYERED = re.compile(rb"/OC\s*(?:\d+ \d+ R|<<)")


class Catalog:
    """PDFium has no call for a few entries, so those are looked up in the file's bytes."""

    def __init__(self, document: Any, data: bytes) -> None:
        self._document = document
        self._data = data

    def bookmarks(self) -> list[Bookmark]:
        """Return the outline's entries that lead to a page, in order."""
        found = []
        seen = set()  # a damaged outline may loop
        document = self._document
        pending = [(raw.FPDFBookmark_GetFirstChild(document, None), 1)]
        while pending:
            entry, level = pending.pop()
            if not entry or address(entry) in seen:
                continue
            seen.add(address(entry))
            pending.append((raw.FPDFBookmark_GetNextSibling(document, entry), level))
            pending.append((raw.FPDFBookmark_GetFirstChild(document, entry), level + 1))
            target = raw.FPDFBookmark_GetDest(document, entry)
            index = raw.FPDFDest_GetDestPageIndex(document, target) if target else -1
            if index >= 0:
                found.append((wide_text(raw.FPDFBookmark_GetTitle, entry), level, index + 1))
        return found

    def description(self) -> dict[str, str]:
        """Return the title, author, date and language, as the file has them."""
        document = self._document
        return {
            "title": wide_text(raw.FPDF_GetMetaText, document, b"Title"),
            "author": wide_text(raw.FPDF_GetMetaText, document, b"Author"),
            "date": wide_text(raw.FPDF_GetMetaText, document, b"CreationDate"),
            "language": wide_text(raw.FPDFCatalog_GetLanguage, document),
        }

    def page_labels(self, numbers: list[int]) -> dict[int, str]:
        """Return what a viewer calls these pages, unless that is only their numbers."""
        document = self._document
        if not raw.FPDF_GetPageLabel(document, numbers[0] - 1, None, 0):
            return {}
        labels = {n: wide_text(raw.FPDF_GetPageLabel, document, n - 1).strip() for n in numbers}
        is_own = any(label != str(number) for number, label in labels.items())
        return {number: label for number, label in labels.items() if label} if is_own else {}

    def portfolio(self) -> list[str]:
        """Return the names of the files that the PDF holds, if it is only a cover for them."""
        count = raw.FPDFDoc_GetAttachmentCount(self._document)
        if count < 1 or not _PORTFOLIO.search(self._unpacked):
            return []
        files = [raw.FPDFDoc_GetAttachment(self._document, index) for index in range(count)]
        return [wide_text(raw.FPDFAttachment_GetName, file) if file else "" for file in files]

    def attachment(self, index: int) -> bytes:
        file, size = raw.FPDFDoc_GetAttachment(self._document, index), ctypes.c_ulong()
        raw.FPDFAttachment_GetFile(file, None, 0, size)
        check_size(size.value)
        content = ctypes.create_string_buffer(size.value)
        raw.FPDFAttachment_GetFile(file, content, size.value, size)
        return content.raw

    @cached_property
    def has_layered_forms(self) -> bool:
        """A form XObject names its layer in its stream's dictionary, which is never compressed."""
        return _LAYERED.search(self._data) is not None

    def role(self, name: str) -> str:
        """Follow the role map to its end. PDFium takes only the first step."""
        for _ in self._roles:
            if name not in self._roles:
                break
            name = self._roles[name]
        return name

    @cached_property
    def _roles(self) -> dict[str, str]:
        found = _ROLE_MAP.search(self._unpacked)
        if found and found[1]:
            found = re.search(
                rb"%b(?<!\d%b)( obj)\s*<<([^>]*)" % (found[1], found[1]), self._unpacked
            )
        names = [unescaped(name) for name in _NAME.findall(found[2] if found else b"")]
        return dict(zip(names[::2], names[1::2], strict=False))

    @cached_property
    def _unpacked(self) -> bytes:
        """The file with no dictionary inside a compressed stream."""
        return saved(self._document) if b"/ObjStm" in self._data else self._data
