"""Make lines of styled runs from the text and the block boundaries that the walk meets."""

from __future__ import annotations

from typing import Any

import cython

from doc2dict.lexicon.fonts import SYMBOL_FONTS
from doc2dict.lexicon.markers import DOTS
from doc2dict.lexicon.pages import BARE_PAGE_NUMBER
from doc2dict.model.lines import Image, Line
from doc2dict.model.runs import Run, Style
from doc2dict.patterns import lazy
from doc2dict.readers.html.cascade import Box, Context
from doc2dict.readers.html.defaults import Attributes, integer
from doc2dict.readers.html.drawn import drawn_formula, drawn_text, picture_source, picture_text

LINE_HEIGHT = cython.declare(cython.double, 1.2)  # in ems
SPACE_WIDTH = cython.declare(cython.double, 0.25)
# A clause's number or a bullet, such as "2.1.", "(a)" or "•".
LABEL = lazy(rf"(?:\d{{1,3}}\.){{1,5}}|\(?(?:\d{{1,3}}|[a-z]|[ivx]{{2,5}})\)|[{DOTS}]")
NO_RUNS: list[Run] = cython.declare(list, [])
LONGEST_LABEL = cython.declare(cython.int, 12)  # characters
LONGEST_BESIDE = cython.declare(cython.int, 40)  # a line with more is a column of its own


class Flow:
    """The lines so far, and the one being written."""

    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.line: Line | None = None
        self.run: Run | None = None
        self.pieces: list[str] = []  # the run's text after its first piece
        self.images: list[Line] = []  # those within the open line
        self.verbatim: list[Run] = []  # the text of the open <pre>
        self.pre: Any = None  # the node of the last one that opened
        self.preformatted: Any = None
        # For `offsets`: the places of the open text, of the last words, and of the first in <pre>.
        self.place = self.last_place = self.pre_place = -1
        self.link = ""
        self.lazy_source: str | None = None  # of the last picture, if a script was to load it
        self.page = 1
        self.page_is_used = False
        self.rules: list[int] = []  # how many lines came before each <hr>
        self.indent = 0.0  # of the open block
        self.list_level = 0
        self.note_line: Any = None  # is told of each line as it opens, if the walk leaves a trail
        self.space = False  # one is due before the next word
        self.seam = False  # an element has opened that a linked sheet may set apart
        # These wait for the next line.
        self.anchors: list[str] = []
        self.anchored = 0  # so many of those are within the open line, with text after them
        self.marker: Run | None = None  # a bullet or a number
        self.lead = 0.0  # the width of what is blank at its start
        self.gap = 0.0
        self.margin = 0.0  # margins that meet collapse into the largest
        self.blank = 0.0  # the height of the open row, if it holds only no-break spaces
        self.after_break = False

    def add_text(self, text: str, context: Context) -> None:
        if not context.visible:
            self.space = True
        elif not context.style.size:  # it takes no room, but a space in it still parts two words
            self.space = self.space or is_blank(text)
        elif context.preformatted:
            self.verbatim.append(Run(text, context.style))
            if self.pre_place < 0 and self.place >= 0 and not is_blank(text):
                self.pre_place = self.place
        elif context.newlines and "\n" in text:
            rows = text.split("\n")
            self._add_words(rows[0], context)
            for row in rows[1:]:
                self.line_break(context)
                self._add_words(row, context)
        else:
            self._add_words(text, context)

    def add_marker(self, text: str, context: Context) -> None:
        """Put a bullet or a number before the next words, even if they open a block."""
        if is_blank(text):
            return
        if self.line is not None:
            self.add_text(f" {text} ", context)
        else:
            self.marker = Run(_collapse(text), context.style)

    def add_formula(self, formula: Run, context: Context) -> None:
        """A formula is a run of its own, and a displayed one is a line of its own."""
        if context.preformatted or not context.visible:
            self.add_text(formula.text, context)
            return
        if formula.style.display:
            self.end_block(0.0)
        if self.line is None:
            self._open_line(context)
        if self.run is not None:
            self.pieces.append(" " if self.space else "")
            self._close_run()
        self.run, self.space, formula.link = formula, False, self.link
        self.last_place = self.place
        if formula.style.display and self.line is not None:
            self.line.hint = self.line.hint or "formula"
            self.end_block(0.0)

    def line_break(self, context: Context) -> None:
        if context.preformatted:
            self.add_text("\n", context)
        elif self.line is None:
            self.gap += context.style.size * LINE_HEIGHT
            self.blank = self.lead = 0.0
        else:
            self._close_line()
            self.after_break = True

    def end_block(self, margin: float) -> None:
        """Close the open line at the edge of a block, which has this margin."""
        if self.line is not None:
            self._close_line()
        elif self.blank:
            self.gap += self.margin + self.blank
            self.margin = self.blank = 0.0
        self.lead = 0.0
        self.after_break = False
        if margin > self.margin:
            self.margin = margin

    def add_line(self, line: Line) -> None:
        """Add a line that was made elsewhere."""
        self._place(line)
        self.lines.append(line)

    def add_void(self, node: Any, box: Box, attributes: Attributes) -> None:
        """Add what has no children to walk: a break, a picture, a control or a formula."""
        if box.kind == "break":
            self.line_break(box.context)
        elif formula := drawn_formula(box.tag, node, attributes, box.context.style):
            self.add_formula(formula, box.context)
        elif box.kind == "drawn":
            self.add_text(drawn_text(box.tag, node, attributes), box.context)
        elif text := picture_text(attributes):
            self.add_text(text, box.context)
        else:
            self.add_image(attributes, box.context)
        if box.break_after:
            self.page_break()

    def add_image(self, attributes: Attributes, context: Context) -> None:
        """An image within a sentence comes after it, so that the sentence stays whole."""
        source = picture_source(attributes)
        is_fallback = source == self.lazy_source  # <noscript> gives a lazy picture again
        self.lazy_source = None if source == (attributes.get("src") or "") else source
        alt = " ".join((attributes.get("alt") or "").split())
        tiny = _is_tiny(attributes.get("width")) or _is_tiny(attributes.get("height"))
        if tiny or is_fallback or not context.visible or not (source or alt):
            return  # a spacer, or a counter of visits
        line = Line("", [], self.page)
        line.image = Image(source, alt)
        line.start = line.end = self.place
        line.align, line.hint = context.align, context.hint
        if self.line is None:
            self.add_line(line)
        else:
            line.list_level = self.list_level
            self.images.append(line)

    def interrupt_preformatted(self, box: Box) -> None:
        """A block starts a new row of <pre>, but a rule, a heading or a table stands apart."""
        if box.is_rule or box.is_row or not box.context.preformatted:
            self.end_preformatted()
        elif not self.verbatim[-1].text.endswith("\n"):
            self.line_break(box.context)

    def end_preformatted(self) -> None:
        if not self.verbatim:
            return
        if self.preformatted is None:
            from doc2dict.readers.html.preformatted import Preformatted

            self.preformatted = Preformatted()
        line: Line
        for line in self.preformatted.read(self.pre, self.verbatim, self.page):
            self.page, line.start, line.end = line.page, self.pre_place, self.place
            self.add_line(line)
        self.verbatim, self.pre_place = [], -1

    def page_break(self) -> None:
        self.end_preformatted()
        self.end_block(0.0)
        self.gap = self.margin = 0.0
        if self.page_is_used:
            self.page += 1
            self.page_is_used = False

    def number_pages(self) -> None:
        """Older filings have no page-break styles: a page ends at a rule under a lone number."""
        lines = self.lines
        rules = [at for at in self.rules if 0 < at < len(lines)] if self.page == 1 else []
        ends = {at for at in rules if BARE_PAGE_NUMBER.fullmatch(lines[at - 1].text)}
        page: cython.int = 1
        line: Line
        for at, line in enumerate(lines):
            # Pages never fall, though a caption or a placed box may have moved across a break.
            if line.page > page or (len(ends) > 1 and at in ends):
                page = max(page + 1, line.page)
            line.page = page

    def _add_words(self, text: str, context: Context) -> None:
        start: cython.Py_ssize_t = 0
        end: cython.Py_ssize_t = len(text)
        char: cython.Py_UCS4
        for char in text:
            if not _is_unseen(char):
                break
            self.space = self.space or char.isspace()
            if self.line is None and (char > " " or context.newlines):
                self.blank = context.style.size * LINE_HEIGHT
                self.lead += context.style.size * SPACE_WIDTH * _spaces_in(char)
            start += 1
        if start == end:
            return
        space_after: cython.bint = False
        while _is_unseen(text[end - 1]):
            end -= 1
            char = text[end]
            space_after = space_after or char.isspace()
        words = _collapse(text[start:end])

        style = context.style
        if len(words) == 1:
            if style.font in SYMBOL_FONTS:
                words = words.translate(SYMBOL_FONTS[style.font])
            elif context.level and words in "¶#🔗" and self.link.startswith("#"):
                return  # a heading's link to itself, which shows only under the pointer
        if self.line is None:
            self._open_line(context)
        elif not self.space:
            self.space = self._follows_label(words) or (self.seam and self._is_seam(words, style))
        self.seam = False
        run = self.run
        if run is not None and (run.style is not style or run.link != self.link):
            if self.space or (run.style.script != style.script and self._would_fuse(words, style)):
                self.pieces.append(" ")
            self._close_run()
            run = None
        if run is None:
            self.run = Run(words, style, self.link)
        else:
            if self.space:
                self.pieces.append(" ")
            self.pieces.append(words)
        self.space = space_after
        self.anchored = len(self.anchors)
        self.last_place = self.place

    def _follows_label(self, words: str) -> bool:
        """A label in an element of its own is set off by a style sheet, which may be elsewhere."""
        run, line = self.run, self.line
        if run is None or line is None or line.runs or self.pieces or len(words) < 3:
            return False
        if len(run.text) > LONGEST_LABEL or not words[0].isupper() or words[1] in ".)":
            return False
        return LABEL.fullmatch(run.text) is not None

    def _is_seam(self, words: str, style: Style) -> bool:
        """Do two words meet, as in <a>Data</a><a>Shopify</a>? Hardly any word is written so."""
        if self.run is None or style.mono or style.script:
            return False
        last: cython.Py_UCS4 = (self.pieces[-1] if self.pieces else self.run.text)[-1:] or " "
        first: cython.Py_UCS4 = words[0]
        if first.isupper() or first in "$€£":
            return last.islower() or last.isdigit() or last in ".:)?!%"
        return first.isdigit() and last.islower()

    def _would_fuse(self, words: str, style: Style) -> bool:
        """A note's mark must not pass for part of a word or a number; "1st" and "m2" stay whole."""
        assert self.run is not None and self.line is not None
        before = self.pieces[-1] if self.pieces else self.run.text
        if style.script > 0:
            if words[0].isdigit():
                stem = before.rstrip(".,")
                return stem[-1:].isdigit() or (len(stem) > 2 and stem[-3:].isalpha())
            return len(words) == 1 and words.isalpha() and before[-3:].isalpha() and len(before) > 2
        if self.run.style.script > 0:
            return words[0].isalnum() and (before[-1].isalnum() or not self.line.runs)
        return style.script < 0 and before[-1].isdigit() and words[0].isdigit()

    def _open_line(self, context: Context) -> None:
        line = self.line = Line("", NO_RUNS, self.page)
        line.start = self.place
        line.align = context.align
        line.indent = self.indent + self.lead
        if self.after_break:
            line.follows = "break"
        else:
            line.indent += context.text_indent
        line.hint = context.hint
        line.declared_level = context.level
        self._place(line)
        if self.marker is not None:
            if not (context.style.struck or context.style.script):
                self.marker.style = context.style
            self.run, self.marker = self.marker, None
            self.space = True

    def _place(self, line: Line) -> None:
        line.gap += self.gap + self.margin
        self.gap = self.margin = self.blank = self.lead = 0.0
        self.page_is_used = True
        line.list_level = line.list_level or self.list_level
        if self.note_line is not None:
            self.note_line(line)
        if self.anchors:
            line.anchors = tuple(self.anchors)
            self.anchors.clear()

    def _close_run(self) -> None:
        run, line = self.run, self.line
        assert run is not None and line is not None
        if self.pieces:
            run.text += "".join(self.pieces)
            self.pieces.clear()
        if line.runs is NO_RUNS:
            line.runs = [run]  # a list that grew would have room for four
        else:
            line.runs.append(run)
        self.run = None

    def _close_line(self) -> None:
        self._close_run()
        line = self.line
        assert line is not None
        line.end = self.last_place
        run: Run = line.runs[0]
        line.text = run.text if len(line.runs) == 1 else "".join([run.text for run in line.runs])
        if self.anchored:
            line.anchors += tuple(self.anchors[: self.anchored])
            del self.anchors[: self.anchored]
        self.lines.append(line)
        self.line = None
        if self.images:
            self.lines += self.images
            self.images.clear()


@cython.cfunc
def _is_tiny(pixels: str | None) -> cython.bint:
    return (
        pixels is not None and not (pixels > "1" and pixels.isdigit()) and integer(pixels, 2) <= 1
    )


def can_join(left: Line, right: Line) -> bool:
    if left.hint == "code" or right.hint == "code":
        return False
    return bool(left.runs and right.runs) and left.page == right.page


def join(left: Line, right: Line, space: str = " ") -> None:
    """Make one line of two that stand side by side, such as a clause's number and its text."""
    last: Run = left.runs[-1]
    first: Run = right.runs[0]
    last.text += space
    if last.style is first.style and last.link == first.link:
        last.text += first.text
        left.runs += right.runs[1:]
    else:
        left.runs += right.runs
    left.text = left.text + space + right.text
    left.anchors += right.anchors
    left.start, left.end = min(left.start, right.start), max(left.end, right.end)
    left.declared_level = left.declared_level or right.declared_level
    left.gap = max(left.gap, right.gap)
    if left.align != right.align or left.align == "right":
        left.align = "left"


def join_beside(lines: list[Line], at: int) -> int:
    """Join a short line to the one after it. Return how many lines that took away."""
    left, right = lines[at], lines[at + 1]
    if len(left.text) > LONGEST_BESIDE or left.declared_level or not can_join(left, right):
        return 0
    if right.declared_level and len(left.text.split()) > 1:
        return 0
    join(left, right)
    del lines[at + 1]
    return 1


def is_blank(text: str) -> bool:
    char: cython.Py_UCS4
    for char in text:  # noqa: SIM110 (a generator is slow when compiled)
        if not _is_unseen(char):
            return False
    return True


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _is_unseen(char: cython.Py_UCS4) -> cython.bint:
    """Is it a space, a soft hyphen, a zero-width character or a direction mark?"""
    if " " < char < "\x7f":
        return False
    return char.isspace() or char in "\xad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"


@cython.cfunc
def _spaces_in(char: cython.Py_UCS4) -> cython.int:
    """How many plain spaces wide a blank character is."""
    if char in "\t\u2003":
        return 4
    return 2 if char in "\u2002\u2007" else 1 if char.isspace() else 0


@cython.cfunc
def _collapse(text: str) -> str:
    """Leave single plain spaces, in text that has none at either end. Tidy text is not copied."""
    if "\n" in text:
        text = text.replace("\n", " ")
    pieces: list[str] | None = None
    start: cython.Py_ssize_t = 0  # of the text that is not yet in `pieces`
    at: cython.Py_ssize_t = -1
    before: cython.Py_UCS4 = "x"
    char: cython.Py_UCS4
    for char in text:
        at += 1
        # A sum tells two spaces in a row without the branch at each word that slows a processor.
        if " " <= char < "\x7f" and ord(before) + ord(char) > 2 * ord(" "):
            before = char
        elif char.isspace() or char in "\xad\u200b\u200e\u200f\u2060\ufeff":
            if pieces is None:
                pieces = []
            if start < at:
                pieces.append(text[start:at])
            start = at + 1
            if char.isspace() and before != " ":
                pieces.append(" ")
                before = " "
        else:  # a zero-width joiner stays here, where it shapes a Persian word or an emoji
            before = char
    if pieces is None:
        return text
    pieces.append(text[start:])
    return "".join(pieces)
