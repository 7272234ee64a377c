"""Read what the author declared about a page's text: its tags and its links."""

from __future__ import annotations

import ctypes

import cython

from doc2dict.model.geometry import Page, Word
from doc2dict.readers.pdf.pdfium.calls import BUFFER_SIZE, Calls
from doc2dict.readers.pdf.pdfium.graphics import Matrix

MOST_LINKS = 1000  # on one page; each is held against every word
MOST_TAGS = 100_000  # on one page, in case they form a loop

_WANTED = ("H1", "H2", "H3", "H4", "H5", "H6", "Title", "Caption", "Note", "FENote", "Code")
_TAGS = {name.encode("utf-16-le") + b"\0\0": name for name in _WANTED}


def read_tags(calls: Calls, tree: cython.size_t) -> dict[int, str]:
    """Return the tags that say something of structure, by the id of the content that they mark."""
    tags: dict[int, str] = {}
    index: cython.int
    pending = [(calls.tree_child(tree, index), "") for index in range(calls.tree_child_count(tree))]
    for _ in range(MOST_TAGS):
        if not pending:
            break
        handle, tag = pending.pop()
        element: cython.size_t = handle
        if not element:  # it lies on another page
            continue
        length: cython.int = calls.tag_type(element, calls.out, 32)
        if 6 <= length <= 16:
            tag = _TAGS.get(calls.result(length), tag)
        for index in range(calls.tag_child_count(element)):
            child: cython.size_t = calls.tag_child(element, index)
            if child:
                pending.append((child, tag))
            elif tag:
                tags[calls.tag_child_mark(element, index)] = tag
    return tags


def read_links(
    calls: Calls, document: cython.size_t, handle: cython.size_t, view: Matrix, page: Page
) -> None:
    """Give each word the address of the link that covers it."""
    word: Word
    position = (ctypes.c_size_t * 2)()  # PDFium's place in the list, and the link
    at: cython.size_t = ctypes.addressof(position)
    step: cython.size_t = ctypes.sizeof(ctypes.c_size_t)
    for _ in range(MOST_LINKS):
        if not calls.link_at(handle, at, at + step):
            return
        link: cython.size_t = position[1]
        length: cython.int = calls.action_address(
            document, calls.link_action(link), calls.out, BUFFER_SIZE
        )
        if not 1 < length <= BUFFER_SIZE:
            continue
        address: str = calls.result(length - 1).decode(errors="replace")
        if not calls.link_box(link, calls.out):
            continue
        box = view.box(calls.floats[0], calls.floats[1], calls.floats[2], calls.floats[3])
        top: float = box[0]
        left: float = box[1]
        bottom: float = box[2]
        right: float = box[3]
        for word in page.words:
            if top < (word.top + word.bottom) / 2 < bottom:  # noqa: SIM102
                if left < (word.left + word.right) / 2 < right:
                    word.link = address
