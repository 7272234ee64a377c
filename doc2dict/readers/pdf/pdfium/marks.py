"""Read what the author declared about a page's text: its tags, its links and its ActualText."""

from __future__ import annotations

import ctypes
from collections.abc import Callable
from functools import partial
from itertools import groupby, islice

import cython
from pypdfium2 import raw

from doc2dict.model.geometry import Page, Word
from doc2dict.model.runs import Box
from doc2dict.readers.pdf.pdfium.calls import BUFFER_SIZE, Calls
from doc2dict.readers.pdf.pdfium.covers import Ink
from doc2dict.readers.pdf.pdfium.graphics import Matrix
from doc2dict.readers.pdf.pdfium.tagging import Mark

MOST_LINKS = 1000  # on one page; each is held against every word
MOST_QUADS = 100  # of one link
MOST_ANNOTATIONS = 20_000  # on one page
LINK = cython.declare(cython.int, raw.FPDF_ANNOT_LINK)
LARGEST_CLUSTER = 4  # text objects: a letter or a ligature, and its marks
MOST_TAGS = 100_000  # on one page, in case they form a loop

_WANTED = ("H", "H1", "H2", "H3", "H4", "H5", "H6", "Title", "Caption", "Note", "FENote", "Code")
_SECTIONS = ("Part", "Art", "Sect")  # a plain H is as deep as these enclose it
_OTHERS = (
    "Document Div BlockQuote TOC TOCI Index NonStruct Private P L LI Lbl LBody Table TR TH TD "
    "THead TBody TFoot Span Quote Reference BibEntry Link Annot Figure Formula Form Aside Em "
    "Strong Sub Artifact"
)
_STANDARD = {
    f"{name}\0".encode("utf-16-le"): name for name in (*_WANTED, *_SECTIONS, *_OTHERS.split())
}


def read_tags(calls: Calls, tree: cython.size_t, role: Callable[[str], str]) -> dict[int, Mark]:
    """Return what the tags say of each piece of content, by the id that marks it."""
    marks: dict[int, Mark] = {}
    index: cython.int
    plain = 0, "", 0, (0, 0, 0)
    # Each is an element, or 0 and the id of some content. The next to be read is the last.
    pending = [
        (calls.tree_child(tree, index), -1, plain, 0)
        for index in range(calls.tree_child_count(tree))
    ][::-1]
    for count in range(1, MOST_TAGS):
        if not pending:
            break
        handle, content, (_, tag, item, cell), depth = pending.pop()
        element: cython.size_t = handle
        if not element:  # content, or an element that lies on another page
            marks[content] = Mark(count, tag, item, cell)
            continue
        name: str = _name(calls, element, role)
        if name in _SECTIONS:
            depth += 1
        elif name in _WANTED:
            tag = f"H{min(max(depth, 1), 6)}" if name == "H" else name
        elif name == "LI":
            item = count
        elif name == "Table":
            cell = count, 0, 0
        elif name == "TR":
            cell = cell[0], count, 0
        elif name in ("TD", "TH"):
            cell = cell[0], cell[1], count
        within = 0, tag, item, cell
        for index in range(calls.tag_child_count(element) - 1, -1, -1):
            child: cython.size_t = calls.tag_child(element, index)
            content = -1 if child else calls.tag_child_mark(element, index)
            if child or content >= 0:
                pending.append((child, content, within, depth))
    return marks


def widest_tag(calls: Calls, tree: cython.size_t) -> int:
    """Return the most children that a tag of this page has, on whatever pages they are."""
    index: cython.int
    widest: cython.int = calls.tree_child_count(tree)
    elements = [calls.tree_child(tree, index) for index in range(widest)]
    for element in islice(filter(None, elements), MOST_TAGS):  # it grows on the way
        count: cython.int = calls.tag_child_count(element)
        widest = max(widest, count)
        elements += filter(None, [calls.tag_child(element, index) for index in range(count)])
    return widest


@cython.cfunc
def _name(calls: Calls, element: cython.size_t, role: Callable[[str], str]) -> str:
    mapped: bytes = calls.result(calls.tag_type(element, calls.out, BUFFER_SIZE))
    if mapped in _STANDARD:
        return _STANDARD[mapped]
    if mapped == calls.result(calls.tag_raw_type(element, calls.out, BUFFER_SIZE)):
        return ""
    return role(mapped[:-2].decode("utf-16-le", "replace"))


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
        for box in _link_boxes(calls, link, view):
            for word in words_within(page.words, box):
                word.link = address


@cython.cfunc
def _link_boxes(calls: Calls, link: cython.size_t, view: Matrix) -> list[Box]:
    """A link that wraps has a quadrilateral for each row, and one rectangle around them all."""
    boxes: list[Box] = []
    index: cython.int
    for index in range(min(calls.link_quad_count(link), MOST_QUADS)):
        calls.link_quad(link, index, calls.out)
        xs = calls.floats[0], calls.floats[2], calls.floats[4], calls.floats[6]
        ys = calls.floats[1], calls.floats[3], calls.floats[5], calls.floats[7]
        boxes.append(view.box(min(xs), min(ys), max(xs), max(ys)))
    if not boxes and calls.link_box(link, calls.out):
        boxes.append(view.box(calls.floats[0], calls.floats[1], calls.floats[2], calls.floats[3]))
    return boxes


def other_annotations(calls: Calls, handle: cython.size_t) -> list[int]:
    """Return the indices of a page's annotations that are no links."""
    found: list[int] = []
    index: cython.int
    for index in range(min(calls.annotation_count(handle), MOST_ANNOTATIONS)):
        note: cython.size_t = calls.annotation(handle, index)
        if note and calls.annotation_type(note) != LINK:
            found.append(index)
        calls.close_annotation(note)
    return found


def words_within(words: list[Word], box: Box) -> list[Word]:
    """Return the words whose middles are in a box."""
    word: Word
    edges: tuple[float, float, float, float] = box
    return [
        word
        for word in words
        if edges[0] < (word.top + word.bottom) / 2 < edges[2]
        and edges[1] < (word.left + word.right) / 2 < edges[3]
    ]


def widen_clusters(calls: Calls, inks: list[Ink], glyphs: list[Word], items: list[int]) -> None:
    """Give a letter with its vowel marks the width of them all. `items` drew the glyphs.

    Where several text objects stand for one ActualText, PDFium places it at the first alone.
    """
    ink: Ink
    spans: dict[int, tuple[float, float]] = {}
    for mark, group in groupby(inks, partial(_innermost_mark, calls)):
        cluster: list[Ink] = list(group)
        if mark and 1 < len(cluster) <= LARGEST_CLUSTER:
            handle = ctypes.cast(mark, raw.FPDF_PAGEOBJECTMARK)
            if raw.FPDFPageObjMark_GetParamValueType(handle, b"ActualText"):
                span = min([ink.left for ink in cluster]), max([ink.right for ink in cluster])
                spans[cluster[0].item] = span
    for glyph, item in zip(glyphs, items, strict=True) if spans else ():
        if item in spans and not glyph.angle:
            glyph.left, glyph.right = spans[item]


def _innermost_mark(calls: Calls, ink: Ink) -> int:
    count: cython.int = calls.object_mark_count(ink.item)
    return calls.object_mark(ink.item, count - 1) if count > 0 else 0
