"""Walk a Word file's paragraphs and tables, with the notes, boxes and pictures that they hold."""

from __future__ import annotations

import re
from functools import cached_property

import cython

from doc2dict.model.lines import Line, Notice
from doc2dict.model.runs import Run, Style
from doc2dict.readers.ooxml.drawings import DRAWN, drawn_lines
from doc2dict.readers.ooxml.package import REMOVED, FilePart, points
from doc2dict.readers.ooxml.tree import Element, is_on, value
from doc2dict.readers.word.cells import read_table
from doc2dict.readers.word.counters import Item, ListLevel, NumberedLists
from doc2dict.readers.word.inline import Inline, PageCounter, tidy
from doc2dict.readers.word.notes import Note, Notes
from doc2dict.readers.word.styles import ALIGNMENTS, Styles, outline_level, read_properties

BLANK_LINE = 12.0  # points: the height of an empty paragraph
# What a drawing shows and says of itself, leaving out what is deeper in so many text boxes.
SHOWN = (
    f".//*[{DRAWN} or self::w:txbxContent or @alt or @descr and local-name()='docPr']"
    "[not(ancestor::mc:Fallback) and count(ancestor::w:txbxContent)={}]"
)
LONGEST_JOINED = 10_000  # characters: each join copies the text so far
SPECIAL = re.compile(rb"<w:(?:del|moveFrom|vanish)")  # in the properties of a paragraph's mark
CLOSING_MARKS = ".,:;)]。，：；"


@cython.cclass
class Format:
    """What a <w:pPr> comes to. A few of them repeat throughout a file."""

    def __init__(
        self, own: Element | None, styles: Styles, lists: NumberedLists, hidden: bool
    ) -> None:
        direct = read_properties(own)
        self.style = style = styles.paragraph(direct.get("pStyle", ""), hidden)
        properties = style.paragraph | direct
        mark = None if own is None else own.find("w:rPr")
        markup = b"" if own is None else own.markup()  # quicker to search than the tree
        special = mark if _is_special(markup) else None
        self.is_removed = special is not None and special.has("w:del | w:moveFrom")
        self.ends_section = markup.find(b"<w:sectPr") >= 0
        # A hidden mark, such as Word's style separator, joins its paragraph to the next.
        is_hidden = (style.run | read_properties(special)).get("vanish", False)
        self.runs_on = is_hidden and not hidden
        self.turns_page = bool(properties.get("pageBreakBefore"))
        self.item: Item | None = None
        self.label_style: Style | None = None
        found = lists.get(properties["numId"]) if "numId" in properties else None
        if found and (level := found.level(properties.get("ilvl"), style.id)):
            self.item = found, level
            properties = style.paragraph | level.paragraph | direct
            # A label is set like the paragraph's own mark, but for what its level says.
            look = read_properties(mark) | {"u": False}
            if self.runs_on:
                look["vanish"] = False
            self.label_style = styles.run(style, look | level.run)
        self.hint = style.hint
        self.level = outline_level(properties)
        self.align = ALIGNMENTS.get(properties.get("jc", ""), "left")
        self.left, self.first = properties.get("left", 0.0), properties.get("first", 0.0)
        self.before, self.after = points(properties.get("before")), points(properties.get("after"))


class SharedParts:
    """What all the parts of a file share."""

    def __init__(self, document: FilePart, body: Element) -> None:
        self.document = document
        self.styles = Styles(document.root_of_kind("styles"))
        self.notes = Notes(document, body.find("w:sectPr"))
        self.endnotes: list[Note] = []
        self.warnings: list[Notice] = []
        self.lists = NumberedLists(document, self.styles)
        # By their markup. The second are for the cells that a table's style hides.
        self.formats: tuple[dict[bytes, Format], ...] = {}, {}

    @cached_property
    def has_even_headers(self) -> bool:
        return is_on(self.document.root_of_kind("settings").find("w:evenAndOddHeaders"))


@cython.cclass
class Story:
    """One flow of text: the body, a note, a text box, a header or a footer."""

    def __init__(self, shared: SharedParts, part: FilePart, page: int = 1) -> None:
        self.shared, self.part, self.styles = shared, part, shared.styles
        self.formats = shared.formats
        self.pages = PageCounter()
        self.pages.number = page
        self.text = Inline(part, shared.styles, shared.notes, shared.lists, self.pages)
        self.lines: list[Line] = []
        self.gap = 0.0
        self.is_hidden = False  # by the style of the table that is being read
        self.open_line: Line | None = None  # which the next paragraph carries on
        self.boxes = 0  # how many text boxes it is within
        self.labelled: dict[Line, str] = {}  # each numbered line's label
        self.outlined: dict[object, list[Line]] = {}  # by style and level
        self.sections: list[tuple[Element, int]] = []  # each with the number of lines at its end

    def read(self, node: Element | None) -> None:
        """Read an element and its later siblings."""
        while node is not None:
            tag = node.tag
            if tag == "w:p":
                self._read_paragraph(node)
            elif tag == "w:tbl":
                archive = self.part.archive
                self.lines += read_table(node, self.styles, self.pages, self._read_cell, archive)
                self.gap, self.open_line = 0.0, None
            elif tag == "w:bookmarkStart":
                self.text.add_anchor(node)
            elif tag == "w:sectPr":
                self.sections.append((node, len(self.lines)))
            elif tag == "w:altChunk":
                self._read_embedded(node)
            elif tag != "w:tcPr" and tag not in REMOVED:
                self.read(node.content())
            node = node.next()

    def read_all(self, parent: Element) -> list[Line]:
        self.read(parent.first())
        self.lines += self.text.take_lines()  # of a last paragraph whose mark was deleted
        return self.lines

    def read_note(self, note: Note) -> list[Line]:
        story = Story(self.shared, note.part, self.pages.number)
        story.text.own_mark = note.mark
        lines = story.read_all(note.content)
        for line in lines[:1]:
            line.anchors = (note.anchor, *line.anchors)
        return self._beside(lines, "footnote")

    def _read_cell(self, first: Element | None, is_hidden: bool) -> list[Line]:
        outer, was_hidden = self.lines, self.is_hidden
        self.lines, self.is_hidden, self.open_line = [], is_hidden, None
        self.read(first)
        lines = self.lines + self.text.take_lines()
        self.lines, self.is_hidden = outer, was_hidden
        return lines

    def _read_paragraph(self, node: Element) -> None:
        # A format that was met before is known by its markup, with no visit to its elements.
        content = node.markup().partition(b">")[2]
        own, closing, rest = content.partition(b"</w:pPr>")
        key, formats = own + closing if closing else b"", self.formats[self.is_hidden]
        format: Format = formats.get(key) or self._format(node.find("w:pPr"))
        self.text.set_style(format.style)
        if format.is_removed:
            self.text.read(node.first())  # what is left of it runs on into the next paragraph
            return
        if format.turns_page:
            self.pages.turn()
        label = ""
        if format.item is not None and (not format.ends_section or node.has(".//w:t")):
            self.text.last_item = found, level = format.item
            label = tidy(found.next_label(level))
        if not (key in formats and self.text.read_known(rest if closing else content)):
            self.text.read(node.first())
        lines = self.text.take_lines()
        if label and format.label_style is not None and (lines or not format.runs_on):
            self._add_label(label, level, format.label_style, lines)
        if lines:
            self._place(lines, format)
        elif not format.runs_on:
            self.gap, self.open_line = self.gap + BLANK_LINE, None
        if self.text.attached:
            self._read_attached()
        if format.ends_section and (section := node.at("w:pPr/w:sectPr")) is not None:
            self.sections.append((section, len(self.lines)))
            if value(section, "w:type") not in ("continuous", "nextColumn"):
                self.pages.turn()

    def _format(self, own: Element | None) -> Format:
        formats = self.formats[self.is_hidden]
        key = b"" if own is None else own.markup().partition(b"</w:p>")[0]
        if key not in formats:
            # Many differ only in the look of their mark, which shows only in a label.
            unmarked = key if _is_special(key) else key.partition(b"<w:rPr>")[0]
            format: Format | None = formats.get(unmarked)
            if format is None or format.item is not None:
                format = Format(own, self.styles, self.shared.lists, self.is_hidden)
            formats[key] = formats[unmarked] = format
        return formats[key]

    def _add_label(self, label: str, level: ListLevel, style: Style, lines: list[Line]) -> None:
        if lines:
            label += " " if level.spaced or label[-1].isascii() else ""
        elif level.format == "bullet":
            return
        else:
            lines.append(Line("", [], self.pages.number))
        line: Line = lines[0]
        line.text, line.runs = label + line.text, [Run(label, style), *line.runs]
        self.labelled[line] = label.strip()

    def _place(self, lines: list[Line], format: Format) -> None:
        if self.open_line and not format.level and len(self.open_line.text) < LONGEST_JOINED:
            _carry_on(self.open_line, lines.pop(0))
            if not lines:
                self.open_line = self.open_line if format.runs_on else None
                self.gap = format.after
                return
        if format.level and len(lines) > 1:
            lines = [joined(lines, " ")]
        elif format.hint == "code" and self.lines and self.lines[-1].hint == "code":
            lines = [joined([self.lines.pop(), *lines], "\n")]
        line: Line
        for line in lines:
            line.align, line.indent, line.hint = format.align, format.left, format.hint or line.hint
        line = lines[0]
        line.indent += format.first
        line.gap, self.gap = max(self.gap, format.before), format.after
        if format.level:
            line.declared_level = format.level
            self.outlined.setdefault((format.style.id, format.level), []).append(line)
        self.lines += lines
        self.open_line = lines[-1] if format.runs_on else None

    def _read_attached(self) -> None:
        attached, self.text.attached = self.text.attached, []
        for item in attached:
            if isinstance(item, Element):
                self._read_drawing(item)
            elif item.kind == "endnote" or self.part is not self.shared.document:
                self.shared.endnotes.append(item)  # notes that cite notes could recurse without end
            else:
                self.lines += self.read_note(item)

    def _read_drawing(self, drawing: Element) -> None:
        description, page = "", self.pages.number
        node: Element
        for node in drawing.findall(SHOWN.format(self.boxes)):
            if node.tag == "w:txbxContent":
                story = Story(self.shared, self.part, page)
                story.boxes = self.boxes + 1
                self.lines += self._beside(story.read_all(node), "aside")
            elif words := node.get("descr") or node.get("alt"):
                description = tidy(words)
            else:
                self.lines += drawn_lines(node, self.part, description, page)

    def _read_embedded(self, chunk: Element) -> None:
        """Programs that make Word files from web pages embed the page, for Word to convert."""
        from doc2dict.readers.containers.attachments import read_embedded

        part = self.part.part(chunk.get("r:id"))
        reading = read_embedded(part.archive.read(part.name)) if part else None
        if reading is None:
            name = self.part.target(chunk.get("r:id"))
            message = f"the embedded file {name!r} was left out"
            self.shared.warnings.append(Notice("unread_attachment", message))
            return
        for line in reading.lines:
            line.page = line.last_page = self.pages.number
            line.start = line.end = -1
        self.lines += reading.lines

    def _beside(self, lines: list[Line], hint: str) -> list[Line]:
        for line in lines:
            line.hint = hint if line.hint in ("", "title", "formula") else line.hint
            line.page = line.last_page = self.pages.number
        return lines


def _is_special(markup: bytes) -> bool:
    """Tell whether a <w:pPr> may say more of its mark than how it looks, or ends otherwise."""
    return not markup.endswith(b"</w:rPr></w:pPr>") or SPECIAL.search(markup) is not None


def _carry_on(line: Line, rest: Line) -> None:
    """Join a clause to its caption. The whole is a paragraph, whatever the caption's style."""
    joined([line, rest], "" if rest.text[0] in CLOSING_MARKS else " ")
    line.anchors += rest.anchors
    line.last_page, line.declared_level = rest.last_page, 0


def joined(lines: list[Line], gap: str) -> Line:
    """Make one heading or one listing of its rows."""
    first = lines[0]
    for line in lines[1:]:
        first.runs[-1].text += gap
        first.runs += line.runs
    first.text = gap.join([line.text for line in lines])
    return first
