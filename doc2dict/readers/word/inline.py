"""Read what a paragraph holds: runs, links, fields and breaks, with tracked changes accepted."""

from __future__ import annotations

import re
from collections.abc import Callable
from xml.etree.ElementTree import Element

from doc2dict.lexicon.fonts import SYMBOL_FONTS, spell_symbols
from doc2dict.model.lines import Line
from doc2dict.model.runs import Run, Style, fit_runs
from doc2dict.readers.word.equations import M, equation_text
from doc2dict.readers.word.notes import Notes
from doc2dict.readers.word.package import (
    ALTERNATIVES,
    REMOVED,
    SAME,
    VAL,
    FilePart,
    R,
    W,
    integer,
    is_on,
    value,
)
from doc2dict.readers.word.styles import ParagraphStyle, Styles, read_properties

RUN, RUN_PROPERTIES, TEXT = W + "r", W + "rPr", W + "t"
UNSEEN = {*REMOVED, W + "pPr", W + "sdtPr", W + "sdtEndPr"}
CHARACTERS = {W + "tab": " ", W + "ptab": " ", W + "noBreakHyphen": "-"}
TYPED = {W + "tab": "\t", W + "br": "\n"}  # in a program's text
DRAWINGS = {W + "drawing", W + "pict", W + "object"}
NOTE_REFERENCES = {W + "footnoteReference": "footnote", W + "endnoteReference": "endnote"}
MOST_SYMBOLS = 3
INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\u2060\ufeff]")
HEXADECIMAL = re.compile(r"[0-9a-cA-CeEfF][0-9a-fA-F]{3}")  # a character, but no surrogate
HYPERLINK = re.compile(r'\s*HYPERLINK\s+(?:"([^"]*)"|([^\s\\]+))?(?:.*?\\l\s+"?([^"\s]+))?')


class PageCounter:
    """Counts pages by their breaks. Word notes where it last broke one, often beside a hard one."""

    def __init__(self) -> None:
        self.number = 1
        self.is_used = False

    def turn(self) -> None:
        self.number += self.is_used
        self.is_used = False


class Field:
    """An open field: first its code, which is not shown, then the result that Word last gave it."""

    def __init__(self, outer_link: str) -> None:
        self.code: list[str] = []
        self.outer_link = outer_link
        self.has_result = False


class Inline:
    """Makes lines of paragraphs. What they anchor or cite waits in `attached`."""

    def __init__(
        self,
        part: FilePart,
        styles: Styles,
        notes: Notes,
        pages: PageCounter,
        count: Callable[[str], str],
    ) -> None:
        self.part, self.styles, self.notes, self.pages = part, styles, notes, pages
        self.count = count  # gives the label of a field that counts, from its code
        self.paragraph: ParagraphStyle = styles.paragraph("")
        self.looks: dict[object, Style | None] = {}
        self.lines: list[Line] = []
        self.runs: list[Run] = []  # of the open line
        self.pieces: list[str] = []  # of its last run
        self.page = 1  # on which it starts
        self.anchors: list[str] = []
        self.attached: list[Element] = []
        self.link = ""
        self.fields: list[Field] = []
        self.in_code = 0  # how many of them have not reached their result
        self.own_mark = ""  # of the note that is being read

    def read(self, parent: Element) -> None:
        for node in parent:
            tag = node.tag
            if tag == RUN:
                self._read_run(node)
            elif tag in UNSEEN:
                continue
            elif tag == W + "bookmarkStart":
                self.add_anchor(node)
            elif tag == W + "hyperlink":
                anchor = node.get(W + "anchor")
                target = self.part.target(node.get(R + "id"))
                self._read_linked(node, f"{target}#{anchor}" if anchor else target)
            elif tag == W + "fldSimple":
                self._read_linked(node, _link_of(node.get(W + "instr", "")))
            elif tag == M + "oMath":
                self.add(equation_text(node), self.styles.run(self.paragraph, {}))
            elif len(node):
                self.read(node[0] if tag == ALTERNATIVES else node)

    def add_anchor(self, bookmark: Element) -> None:
        if (name := bookmark.get(W + "name")) and name != "_GoBack":  # where the cursor last was
            self.anchors.append(name)

    def add(self, text: str, style: Style | None) -> None:
        if style is None or self.in_code or not text:
            return
        if self.runs:
            last = self.runs[-1]
            if last.style is style and last.link == self.link:
                self.pieces.append(text)
                self.pages.is_used = True
                return
            # A raised or lowered digit must not pass for a part of the number beside it.
            if last.style.script != style.script and (self.pieces[-1][-1] + text[0]).isdigit():
                self.pieces.append(" ")
            last.text = "".join(self.pieces)
        else:
            self.page = self.pages.number
        self.runs.append(Run("", style, self.link))
        self.pieces = [text]
        self.pages.is_used = True

    def take_lines(self) -> list[Line]:
        """End the paragraph, and return a line for each part of it between line breaks."""
        self._end_line()
        lines, self.lines = self.lines, []
        return lines

    def _end_line(self) -> None:
        runs, self.runs = self.runs, []
        if not runs:
            return
        runs[-1].text = "".join(self.pieces)
        typed = "".join([run.text for run in runs])
        text = " ".join((typed if typed.isascii() else INVISIBLE.sub("", typed)).split())
        if not text:
            return
        if self.paragraph.hint == "code":
            text = typed.rstrip()
            runs = [Run(text, runs[0].style)]
        elif text != typed:
            runs = fit_runs(runs, text)
        line = Line(text, runs, self.page)
        line.last_page = self.pages.number - (not self.pages.is_used)
        if self.lines:
            line.follows = "break"
        if self.anchors:
            line.anchors = tuple(self.anchors)
            self.anchors.clear()
        self.lines.append(line)

    def _read_linked(self, node: Element, link: str) -> None:
        outer, self.link = self.link, link or self.link
        self.read(node)
        self.link = outer

    def _read_run(self, run: Element) -> None:
        properties = run.find(RUN_PROPERTIES)
        key = self.paragraph.id, None if properties is None else properties.get(SAME, properties)
        if key not in self.looks:
            self.looks[key] = self.styles.run(self.paragraph, read_properties(properties))
        style = self.looks[key]
        for node in run:
            tag = node.tag
            if tag == TEXT:
                text = node.text or ""
                if style is not None and style.font in SYMBOL_FONTS:
                    text = spell_symbols(_as_codes(text, style.font), style.font)
                self.add(text, style)
            elif tag != RUN_PROPERTIES:
                self._read_special(node, style)

    def _read_special(self, node: Element, style: Style | None) -> None:
        tag = node.tag
        if tag == W + "fldChar":
            self._read_field_mark(node, style)
        elif tag == W + "instrText" and self.fields:
            self.fields[-1].code.append(node.text or "")
        elif style is None or self.in_code:
            return
        elif self.paragraph.hint == "code" and tag in TYPED:
            self.add(TYPED[tag], style)
        elif tag in CHARACTERS:
            self.add(CHARACTERS[tag], style)
        elif tag == W + "lastRenderedPageBreak":
            self.pages.turn()
        elif tag in (W + "br", W + "cr"):
            self._end_line()
            if node.get(W + "type") == "page":
                self.pages.turn()
        elif tag == W + "sym" and HEXADECIMAL.fullmatch(code := node.get(W + "char", "")):
            number = int(code, 16)
            char = chr(number + 0xF000 if number < 0x100 else number)
            self.add(spell_symbols(char, node.get(W + "font", "").lower()), style)
        elif tag in DRAWINGS or tag == ALTERNATIVES:
            self.attached.append(node)
        elif tag in NOTE_REFERENCES:
            self._cite(node, style)
        elif tag in (W + "footnoteRef", W + "endnoteRef"):
            self.add(self.own_mark + " ", self.styles.raised(style))
        elif tag == W + "ruby":
            for base in node.findall(W + "rubyBase"):
                self.read(base)

    def _cite(self, reference: Element, style: Style) -> None:
        note = self.notes.cite(NOTE_REFERENCES[reference.tag], reference)
        if note is not None:
            self.attached.append(reference)
            outer, self.link = self.link, "#" + note.anchor
            self.add(" " + note.mark, self.styles.raised(style))
            self.link = outer

    def _read_field_mark(self, mark: Element, style: Style | None) -> None:
        kind = mark.get(W + "fldCharType")
        if kind == "begin":
            box = mark.find(f"{W}ffData/{W}checkBox")
            if box is not None:
                ticked = box.find(W + "checked")
                ticked = box.find(W + "default") if ticked is None else ticked
                self.add("☒" if is_on(ticked) else "☐", style)
            if (menu := mark.find(f"{W}ffData/{W}ddList")) is not None:
                chosen = integer(value(menu, "result") or value(menu, "default"))
                for entry in menu.findall(W + "listEntry")[chosen : chosen + 1]:
                    self.add(entry.get(VAL, ""), style)
            self.fields.append(Field(self.link))
            self.in_code += 1
        elif self.fields:
            field = self.fields[-1]
            if not field.has_result:
                field.has_result = True
                self.in_code -= 1
                code = "".join(field.code)
                self.link = _link_of(code) or self.link
                if kind == "end":
                    self.add(self.count(code), style)
            if kind == "end":
                self.link = self.fields.pop().outer_link


def _as_codes(text: str, font: str) -> str:
    """In the font Symbol, "m" is drawn as "μ". More than a few such letters are a slip."""
    if font != "symbol" or len(text.strip()) > MOST_SYMBOLS:
        return text
    return "".join([chr(ord(char) + 0xF000) if " " < char <= "\xff" else char for char in text])


def _link_of(code: str) -> str:
    found = HYPERLINK.match(code)
    if found is None:
        return ""
    return (found[1] or found[2] or "") + (f"#{found[3]}" if found[3] else "")
