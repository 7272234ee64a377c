# cython: auto_pickle=True
"""What a reader returns: a document as lines."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

import cython

from doc2dict.model.cells import Grid
from doc2dict.model.geometry import Page
from doc2dict.model.runs import Box, Run
from doc2dict.weighing import Verdict


class Holder(NamedTuple):
    """A file within the input, such as an attachment, that is a picture or has one in it."""

    data: bytes
    format: str


class Image(NamedTuple):
    src: str
    alt: str
    holder: Holder | None = None  # if that is not the input itself
    crop: tuple[float, ...] = ()  # the shares that are cut off at the left, top, right and bottom


class Notice(NamedTuple):
    """A warning: a fact about the input that the user should know."""

    code: str
    message: str
    page: int | None = None


class Refusal(NamedTuple):
    """A part of a page that might have been a table, and why it is not read as one."""

    page: int
    box: Box
    verdict: Verdict


@cython.no_gc
@cython.cclass
class Line:
    """A paragraph of styled runs, a table or an image, with its place and what became of it.

    `text` is the runs' text joined, with single plain spaces and none at either end.
    """

    def __init__(self, text: str, runs: list[Run], page: int) -> None:
        self.text = text
        self.runs = runs
        self.table: Grid | None = None
        self.image: Image | None = None
        self.page = page
        self.box: Box | None = None
        self.align = "left"  # or "center" or "right"
        self.indent = 0.0  # of the first row, from the left edge of its column
        self.gap = 0.0  # the space above, beyond normal line spacing
        self.rows = 0  # how many printed rows it fills, where the format fixes that
        # What parts it from the line before: "" (a new block), "break" (a line break within
        # one block) or "column" (it opens another column of the page).
        self.follows = ""
        self.ends_early = False  # its last printed row is known to stop before the margin
        # What the author or the layout declares it to be: "" or "title", "caption", "code",
        # "footnote", "figure" (a label in a drawing), "aside", "navigation" or "furniture".
        self.hint = ""
        self.declared_level = 0  # from <h1> to <h6>, a bookmark or a tag
        self.list_level = 0  # 1 for an item of an outermost list; the text has its marker
        self.anchors: tuple[str, ...] = ()  # link targets at or just before it, without "#"
        self.start = self.end = -1  # its place in the source, in markup or plain text
        self.confidence = 1.0  # of its least certain word, where OCR read it
        self.set_aside = ""  # the rule by which its reader takes it for furniture, such as "struck"
        self.verdict: Verdict | None = None  # how it fared, if it was weighed as a candidate

        # Structure fills in the rest.
        self.last_page = page  # later, once what a page break cut from it is joined on
        # For each later page, how many characters or table rows stand on it and after it. Counted
        # from the end, these hold when a label is put in front or a heading is cut off.
        self.overleaf: tuple[int, ...] = ()
        self.printed_page = ""  # the number that its page shows
        # "text", "small", "heading", "table", "image", "furniture", "contents", or "joined"
        # when it became part of a neighbour.
        self.role = ""
        self.rule = ""  # the name of the rule that gave the role
        self.level = 0  # a heading's depth in the tree, from 1


Ocr = Literal["auto", "always", "never"]


class ReadOptions(NamedTuple):
    pages: str | None = None  # such as "1-5,8"
    password: str | None = None
    jobs: int | None = None  # by default, one for a text layer and all cores for scans
    progress: Callable[[int, int], None] | None = None  # called with pages done, pages in all
    ocr: Ocr = "auto"
    language: str | None = None  # of a scan, as Tesseract names it, such as "eng+deu"


class Traits(NamedTuple):
    """What a reading's format lets structure assume."""

    # Its lines have boxes, and a program broke its words and placed its floats.
    typeset: bool = False
    # Its pages cut no paragraph or table, and its text holds no running heads or page numbers.
    uncut: bool = False
    unstruck: bool = False  # none of its text is struck through


PLAIN, TYPESET, UNCUT = Traits(), Traits(typeset=True), Traits(uncut=True)


class Origin(NamedTuple):
    """Where the characters of an HTML or text document are in the input's bytes."""

    start: int
    end: int
    encoding: str


class Scanned(NamedTuple):
    """A page that OCR read. Its words, and the lines made of them, are upright and straight."""

    page: Page
    # Nine numbers, by rows, that take its (x, y, 1) to shares of the picture's width and height.
    matrix: tuple[float, ...]
    size: tuple[float, float]  # that width and height, in points
    warnings: list[Notice]


class Reading:
    """What a reader returns: one document as lines in reading order."""

    def __init__(self, format: str, lines: list[Line], pages: int, traits: Traits = PLAIN) -> None:
        self.format = format  # a key of `readers.formats.FORMATS`, or "submission"
        self.lines = lines
        self.pages = pages
        self.traits = traits
        self.warnings: list[Notice] = []
        self.metadata: dict[str, Any] = {}  # what the document says of itself, such as its "title"
        self.page_labels: dict[int, str] = {}  # what a PDF calls its pages, by number
        self.refused_tables: list[Refusal] = []
        self.scans: dict[int, Scanned] = {}  # the pages that OCR read, by number
        self.form = ""  # the type that a wrapper declares, such as "10-K" or "EX-10.1"
        self.title = ""  # the description that a wrapper gives
        # The documents of a submission or a zip, or a message and its attachments, in one flat
        # list. A reading with parts has no lines of its own.
        self.parts: list[Reading] = []
        self.name = ""  # as a part, its file's name
        self.depth = 1  # as a part, the sections around its lines, with the one that it opens
