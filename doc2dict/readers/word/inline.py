"""Read what a paragraph holds: runs, links, fields and breaks, with tracked changes accepted."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Any

import cython

from doc2dict.lexicon.fonts import SIGN_FONTS, spell_symbols, spell_typed
from doc2dict.model.lines import Line
from doc2dict.model.runs import Run, Style, fit_runs
from doc2dict.readers.ooxml.package import REMOVED, FilePart, integer
from doc2dict.readers.ooxml.tree import ALTERNATIVES, Element, is_on, value
from doc2dict.readers.word.counters import Item, NumberedLists
from doc2dict.readers.word.notes import Note, Notes
from doc2dict.readers.word.styles import ParagraphStyle, Styles, read_properties

UNSEEN = {*REMOVED, "w:proofErr", "w:bookmarkEnd", "w:pPr", "w:sdtPr", "w:sdtEndPr"}
CHARACTERS = {"w:tab": " ", "w:ptab": " ", "w:noBreakHyphen": "-"}
TYPED = {"w:tab": "\t", "w:br": "\n"}  # in a program's text
DRAWINGS = {"w:drawing", "w:pict", "w:object"}
NOTE_REFERENCES = {"w:footnoteReference": "footnote", "w:endnoteReference": "endnote"}
MOST_SHARED, LONGEST_SHARED = 1000, 5000  # runs, and the bytes of one
HEXADECIMAL = re.compile(r"[0-9a-fA-F]{1,8}")
SYMBOL_FIELD = re.compile(r"\s*SYMBOL\s+(?:0x([0-9a-f]{1,6})|(\d{1,7}))", re.IGNORECASE)
FIELD_FONT = re.compile(r'\\f\s*"?((?<=")[^"]*|\w+)')
HYPERLINK = re.compile(r'\s*HYPERLINK\s+(?:"([^"]*)"|([^\s\\]+))?(?:.*?\\l\s+"?([^"\s]+))?')

Known = tuple[Any, Any]  # a run's text and its style, or its children and its properties


@cython.cclass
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

    def __init__(self, outer_link: str, added: int) -> None:
        self.code: list[str] = []
        self.outer_link = outer_link
        self.has_result = False
        self.added = added  # how many pieces of text came before it


@cython.cclass
class Inline:
    """Makes lines of paragraphs. What they anchor or cite waits in `attached`."""

    def __init__(
        self, part: FilePart, styles: Styles, notes: Notes, lists: NumberedLists, pages: PageCounter
    ) -> None:
        self.part, self.styles, self.notes, self.pages = part, styles, notes, pages
        self.lists = lists
        self.last_item: Item | None = None  # whose list a counting field carries on
        self.set_style(styles.paragraph(""))
        self.lines: list[Line] = []
        self.runs: list[Run] = []  # of the open line
        self.pieces: list[str] = []  # of its last run
        self.page = 1  # on which it starts
        self.turns: list[int] = []  # where its later pages start, in its text as typed
        self.anchors: list[str] = []
        self.attached: list[Element | Note] = []
        self.link = ""
        self.fields: list[Field] = []
        self.in_code = 0  # how many of them have not reached their result
        self.shared_runs: dict[bytes, Known] = {}
        self.added = 0  # pieces of text so far
        self.own_mark = ""  # of the note that is being read

    def set_style(self, paragraph: ParagraphStyle) -> None:
        self.paragraph, self.looks = paragraph, paragraph.looks
        self.is_code = paragraph.hint == "code"

    def read(self, node: Element | None) -> None:
        """Read an element and its later siblings."""
        while node is not None:
            tag = node.tag
            if tag == "w:r":
                self._read_run(node)
            elif tag in UNSEEN:
                pass
            elif tag == "w:bookmarkStart":
                self.add_anchor(node)
            elif tag == "w:hyperlink":
                anchor = node.get("w:anchor")
                target = self.part.target(node.get("r:id"))
                self._read_linked(node, f"{target}#{anchor}" if anchor else target)
            elif tag == "w:fldSimple":
                self._read_simple_field(node)
            elif tag == "m:oMath":
                self._add_equation(node, False)
            elif tag == "m:oMathPara":
                for equation in node.findall("m:oMath"):
                    self._add_equation(equation, True)
            else:
                self.read(node.content())
            node = node.next()

    def add_anchor(self, bookmark: Element) -> None:
        if (name := bookmark.get("w:name")) and name != "_GoBack":  # where the cursor last was
            self.anchors.append(name)

    def add(self, text: str, style: Style | None) -> None:
        if style is None or self.in_code or not text:
            return
        self.added += 1
        if self.runs:
            last: Run = self.runs[-1]
            if not self.pages.is_used:
                self.turns.append(sum(map(len, [run.text for run in self.runs[:-1]] + self.pieces)))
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
        if not self.runs:
            return
        runs, self.runs = self.runs, []
        run: Run = runs[-1]
        typed = run.text = "".join(self.pieces)
        if len(runs) > 1:
            typed = "".join([run.text for run in runs])
        text = tidy(typed)
        if not text:
            self.turns.clear()
            return
        if self.is_code:
            text = typed.rstrip()
            runs = [Run(text, runs[0].style)]
        elif text != typed:
            runs = fit_runs(runs, text)
        if run.style.script and {own.style for own in runs} <= self.styles.unshifted.keys():
            for run in runs:  # a whole line is moved only to align it
                run.style = self.styles.unshifted[run.style]
        line = Line(text, runs, self.page)
        if run.style.display:
            line.hint = "formula"
        line.last_page = self.pages.number - (not self.pages.is_used)
        if self.turns:
            line.overleaf = tuple([len(tidy(typed[at:])) for at in self.turns])
            self.turns.clear()
        if self.lines:
            line.follows = "break"
        if self.anchors:
            line.anchors = tuple(self.anchors)
            self.anchors.clear()
        self.lines.append(line)

    def _add_equation(self, equation: Element, display: bool) -> None:
        from doc2dict.readers.word.equations import read_equation

        for run in equation.findall(".//m:r | .//w:r")[::-1]:  # one may hold another
            if self.styles.run(self.paragraph, read_properties(run.find("w:rPr"))) is None:
                run.remove()
        style = self.styles.run(self.paragraph, {"vanish": False})
        if style is None or not equation.has(".//m:t"):
            return
        if formula := read_equation(equation, style, display):
            if display:
                self._end_line()
            self.add(formula.text, formula.style)
            if display:
                self._end_line()

    def _read_linked(self, node: Element, link: str) -> None:
        outer, self.link = self.link, link or self.link
        self.read(node.first())
        self.link = outer

    def _read_simple_field(self, field: Element) -> None:
        code, before = field.get("w:instr"), self.added
        self._read_linked(field, _link_of(code))
        if self.added == before:
            self.add(self._result(code), self._style(field.at("w:r/w:rPr")))

    def _result(self, code: str) -> str:
        """Work out a field whose result the file does not keep: a symbol or a clause's number."""
        if code.lstrip().upper().startswith("EQ "):
            from doc2dict.readers.word.equations import read_eq_field

            return read_eq_field(code.lstrip()[3:])
        symbol = SYMBOL_FIELD.match(code)
        if symbol is None:
            return self.lists.count_field(code, self.last_item)
        font = FIELD_FONT.search(code)
        number = int(symbol[1], 16) if symbol[1] else int(symbol[2])
        if number < 0x100 and not (font and font[1].lower() in SIGN_FONTS):
            return bytes([number]).decode("latin-1" if "\\u" in code else "cp1252", "replace")
        return _symbol(number, font[1] if font else "")

    def read_known(self, markup: bytes) -> bool:
        """Read runs from their markup, if each was met before or differs only in its text.

        Most are so, and a visit to each of their elements would double the time. Tell if these are.
        """
        pieces = markup.split(b"</w:r>")
        rest: bytes = pieces.pop()
        if rest and not rest.startswith(b"</"):
            return False
        runs: list[Known] = []
        for piece in pieces:
            if (known := self._known(piece)) is None:
                return False
            runs.append(known)
        for known in runs:
            self._add_known(known)
        return True

    def _known(self, run: bytes) -> Known | None:
        """Look a run up by its markup, without the end tag."""
        if run.endswith(b"</w:t>"):
            source: cython.p_char = run  # quicker to search and slice than bytes
            end: cython.Py_ssize_t = len(run) - len("</w:t>")
            start: cython.Py_ssize_t = end
            while start and source[start - 1] != ord(">"):
                start -= 1
            opening: bytes = source[:start]
            if opening in self.looks or self._learn(opening):
                text: str = source[start:end].decode("utf-8")
                if "&" not in text and "\r" not in text:  # which the XML parser would change
                    return text, self.looks[opening]
        return self.shared_runs.get(_within_run(run))

    def _add_known(self, known: Known) -> None:
        content, look = known
        if isinstance(content, str):
            self._add_typed(content, look)
        else:
            self._read_in_run(content, self._style(look))

    def _learn(self, opening: bytes) -> bool:
        """Note the style of a run that opens so, if only known properties come before its text."""
        properties, _, last = _within_run(opening).rpartition(b"<")
        is_text = last.startswith((b"w:t>", b"w:t ")) and last.count(b">") == 1  # or text has one
        if properties not in self.looks or not is_text:
            return False
        self.looks[opening] = self.looks[properties]
        return True

    def _read_run(self, run: Element) -> None:
        markup: bytes = run.markup().rpartition(b"</w:r>")[0]
        known = self._known(markup)
        if known is None:
            nodes = _siblings(run.first())
            first: Element | None = nodes[0] if nodes else None
            known = nodes, first if first is None or first.tag == "w:rPr" else run.find("w:rPr")
            # Runs with a tab, a symbol or a field's mark repeat too, and share their elements.
            key = _within_run(markup)
            if 0 < len(key) < LONGEST_SHARED and len(self.shared_runs) < MOST_SHARED:
                self.shared_runs[key] = known
        self._add_known(known)

    def _read_in_run(self, nodes: list[Element], style: Style | None) -> None:
        node: Element
        for node in nodes:
            if node.tag == "w:t":
                self._add_typed(node.read_text(), style)
            elif node.tag != "w:rPr":
                self._read_special(node, style)

    def _add_typed(self, text: str, style: Style | None) -> None:
        if style is not None and style.font in SIGN_FONTS:
            text = spell_typed(text, style.font)
        self.add(text, style)

    def _style(self, properties: Element | None) -> Style | None:
        key = b"" if properties is None else properties.markup()
        if key not in self.looks:
            self.looks[key] = self.styles.run(self.paragraph, read_properties(properties))
        return self.looks[key]

    def _read_special(self, node: Element, style: Style | None) -> None:
        tag = node.tag
        if tag == "w:fldChar":
            self._read_field_mark(node, style)
        elif tag == "w:instrText" and self.fields:
            self.fields[-1].code.append(node.read_text())
        elif style is None or self.in_code:
            return
        elif self.is_code and tag in TYPED:
            self.add(TYPED[tag], style)
        elif tag in CHARACTERS:
            self.add(CHARACTERS[tag], style)
        elif tag == "w:lastRenderedPageBreak":
            self.pages.turn()
        elif tag in ("w:br", "w:cr"):
            self._end_line()
            if node.get("w:type") == "page":
                self.pages.turn()
        elif tag == "w:sym" and HEXADECIMAL.fullmatch(code := node.get("w:char")):
            self.add(_symbol(int(code, 16), node.get("w:font")), style)
        elif tag == "w16se:symEx" and HEXADECIMAL.fullmatch(code := node.get("w16se:char")):
            self.add(_symbol(int(code, 16), ""), style)
        elif tag in DRAWINGS:
            self.attached.append(node)
        elif tag == ALTERNATIVES:
            self._read_in_run(_siblings(node.content()), style)
        elif tag in NOTE_REFERENCES:
            self._cite(node, style)
        elif tag in ("w:footnoteRef", "w:endnoteRef"):
            self.add(self.own_mark + " ", self.styles.raised(style))
        elif tag == "w:ruby":
            for base in node.findall("w:rubyBase"):
                self.read(base.first())

    def _cite(self, reference: Element, style: Style) -> None:
        note = self.notes.cite(NOTE_REFERENCES[reference.tag], reference)
        if note is not None:
            self.attached.append(note)
            outer, self.link = self.link, "#" + note.anchor
            self.add(" " + note.mark, self.styles.raised(style))
            self.link = outer

    def _read_field_mark(self, mark: Element, style: Style | None) -> None:
        kind = mark.get("w:fldCharType")
        if kind == "begin":
            if (form := mark.find("w:ffData")) is not None:
                self.add(_answer(form), style)
            self.fields.append(Field(self.link, self.added))
            self.in_code += 1
        elif self.fields:
            field = self.fields[-1]
            if not field.has_result:
                field.has_result = True
                self.in_code -= 1
                self.link = _link_of("".join(field.code)) or self.link
            if kind == "end":
                if field.added == self.added:
                    self.add(self._result("".join(field.code)), style)
                self.link = self.fields.pop().outer_link


def tidy(typed: str) -> str:
    """Return text with single plain spaces, none at either end, and no invisible marks."""
    char: cython.Py_UCS4
    after_space: cython.bint = True
    for char in typed:  # most text needs no change, and this is quicker than making a copy
        if " " < char < "\x7f" or (char != " " and not (char.isspace() or _is_invisible(char))):
            after_space = False
        elif char != " ":
            return tidy(typed.replace(char, " " if char.isspace() else ""))
        elif after_space:
            return tidy(typed.replace("  ", " ").lstrip(" "))
        else:
            after_space = True
    return typed[:-1] if after_space else typed


@cython.cfunc
def _is_invisible(char: cython.Py_UCS4) -> cython.bint:
    return char in "\xad\u200b\u200e\u200f\u2060\ufeff"


@cython.cfunc
def _within_run(markup: bytes) -> bytes:
    """Return what follows the start tag of a run, or nothing if the markup starts otherwise."""
    start, _, rest = markup.partition(b">")
    while start.startswith(b"<w:proofErr ") and start.endswith(b"/"):  # from the spelling checker
        start, _, rest = rest.partition(b">")
    return rest if start == b"<w:r" or start.startswith(b"<w:r ") else b""


@cython.cfunc
def _siblings(node: Element | None) -> list[Element]:
    nodes = []
    while node is not None:
        nodes.append(node)
        node = node.next()
    return nodes


@lru_cache(maxsize=256)
def _symbol(code: int, font: str) -> str:
    if code < 0x20 or 0xD800 <= code < 0xE000 or code > 0x10FFFF:
        return ""
    return spell_symbols(chr(code + 0xF000 if code < 0x100 else code), font.lower())


def _answer(form: Element) -> str:
    """Return what a form's tick box or drop-down list shows."""
    if (box := form.find("w:checkBox")) is not None:
        return "☒" if is_on(box.find("w:checked") or box.find("w:default")) else "☐"
    menu = form.find("w:ddList")
    chosen = integer(value(menu, "w:result") or value(menu, "w:default"))
    entries = form.findall("w:ddList/w:listEntry")[chosen : chosen + 1]
    return "".join([entry.get("w:val") for entry in entries])


def _link_of(code: str) -> str:
    found = HYPERLINK.match(code)
    if found is None:
        return ""
    return (found[1] or found[2] or "") + (f"#{found[3]}" if found[3] else "")
