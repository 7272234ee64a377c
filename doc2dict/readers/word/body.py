"""Walk a Word file's paragraphs and tables, with the notes, boxes and pictures that they hold."""

from __future__ import annotations

import re
from collections import defaultdict
from functools import cached_property
from xml.etree.ElementTree import Element

from doc2dict.model.lines import Image, Line, Notice
from doc2dict.model.runs import Run
from doc2dict.readers.word.cells import read_table
from doc2dict.readers.word.counters import ListLevel, NumberedList, NumberedLists
from doc2dict.readers.word.inline import Inline, PageCounter
from doc2dict.readers.word.notes import Note, Notes
from doc2dict.readers.word.package import (
    ALTERNATIVES,
    REMOVED,
    FilePart,
    R,
    W,
    is_on,
    points,
    value,
)
from doc2dict.readers.word.styles import (
    ALIGNMENTS,
    Properties,
    Styles,
    outline_level,
    read_properties,
)

PARAGRAPH, PROPERTIES = W + "p", W + "pPr"
BLANK_LINE = 12.0  # points: the height of an empty paragraph
A = "{http://schemas.openxmlformats.org/drawingml/2006/main}"
PICTURES = {A + "blip", "{urn:schemas-microsoft-com:vml}imagedata"}
COUNTING_FIELD = re.compile(r"\s*(?:(AUTONUM)|LISTNUM\b(?:.*?\\l\s*([1-9]))?)")


class SharedParts:
    """What all the parts of a file share."""

    def __init__(self, document: FilePart, body: Element) -> None:
        self.document = document
        self.styles = Styles(document.root_of_kind("styles"))
        self.notes = Notes(document, body.find(W + "sectPr"))
        self.endnotes: list[Note] = []
        self.warnings: list[Notice] = []
        self.autonumber = 0

    @cached_property
    def lists(self) -> NumberedLists:
        return NumberedLists(self.document.root_of_kind("numbering"), self.styles)

    @cached_property
    def has_even_headers(self) -> bool:
        return is_on(self.document.root_of_kind("settings").find(W + "evenAndOddHeaders"))


class Story:
    """One flow of text: the body, a note, a text box, a header or a footer."""

    def __init__(self, shared: SharedParts, part: FilePart, page: int = 1) -> None:
        self.shared, self.part, self.styles = shared, part, shared.styles
        self.pages = PageCounter()
        self.pages.number = page
        self.inline = Inline(part, shared.styles, shared.notes, self.pages, self._count_field)
        self.lines: list[Line] = []
        self.gap = 0.0
        self.last_item: tuple[NumberedList, ListLevel] | None = None
        self.labelled: dict[Line, str] = {}  # each numbered line's label
        self.outlined: dict[object, list[Line]] = defaultdict(list)  # by style and level
        self.sections: list[tuple[Element, int]] = []  # each with the number of lines at its end

    def read(self, parent: Element) -> None:
        for node in parent:
            tag = node.tag
            if tag == PARAGRAPH:
                self._read_paragraph(node)
            elif tag == W + "tbl":
                self.lines += read_table(node, self.styles, self.pages, self._read_cell)
                self.gap = 0.0
            elif tag == W + "bookmarkStart":
                self.inline.add_anchor(node)
            elif tag == W + "sectPr":
                self.sections.append((node, len(self.lines)))
            elif tag == W + "altChunk":
                self._read_embedded(node)
            elif tag != W + "tcPr" and tag not in REMOVED and len(node):
                self.read(node[0] if tag == ALTERNATIVES else node)

    def read_all(self, parent: Element) -> list[Line]:
        self.read(parent)
        self.lines += self.inline.take_lines()  # of a last paragraph whose mark was deleted
        return self.lines

    def read_note(self, note: Note) -> list[Line]:
        story = Story(self.shared, note.part, self.pages.number)
        story.inline.own_mark = note.mark
        lines = story.read_all(note.content)
        for line in lines[:1]:
            line.anchors = (note.anchor, *line.anchors)
        return self._beside(lines, "footnote")

    def _read_cell(self, cell: Element) -> list[Line]:
        outer, self.lines = self.lines, []
        lines = self.read_all(cell)
        self.lines = outer
        return lines

    def _read_paragraph(self, node: Element) -> None:
        own = node.find(PROPERTIES)
        direct = read_properties(own)
        style = self.inline.paragraph = self.styles.paragraph(direct.get("pStyle", ""))
        properties = style.paragraph | direct
        mark = None if own is None else own.find(W + "rPr")
        if mark is not None and any(change.tag in REMOVED for change in mark):
            self.inline.read(node)  # what is left of it runs on into the next paragraph
            return
        if properties.get("pageBreakBefore"):
            self.pages.turn()
        section = None if own is None else own.find(W + "sectPr")
        is_only_a_break = section is not None and node.find(f".//{W}t") is None
        label, level = ("", None) if is_only_a_break else self._count(properties, style.id)
        self.inline.read(node)
        lines = self.inline.take_lines()
        if level is not None:
            properties = style.paragraph | level.paragraph | direct
            self._add_label(label, level, mark, lines)
        if lines:
            self._place(lines, properties, style.hint, style.id)
        else:
            self.gap += BLANK_LINE
        if self.inline.attached:
            self._read_attached()
        if section is not None:
            self.sections.append((section, len(self.lines)))
            if value(section, "type") not in ("continuous", "nextColumn"):
                self.pages.turn()

    def _count(self, properties: Properties, style: str) -> tuple[str, ListLevel | None]:
        found = self.shared.lists.get(properties["numId"]) if "numId" in properties else None
        level = found.level(properties.get("ilvl"), style) if found else None
        if found is None or level is None:
            return "", None
        self.last_item = found, level
        return " ".join(found.next_label(level).split()), level

    def _count_field(self, code: str) -> str:
        """Number a clause within a paragraph. The file keeps no result for such a field."""
        field = COUNTING_FIELD.match(code)
        if field and field[1]:
            self.shared.autonumber += 1
            return f"{self.shared.autonumber}."
        if field is None or self.last_item is None:
            return ""
        found, outer = self.last_item
        level = found.levels.get(int(field[2]) - 1 if field[2] else outer.depth + 1)
        return found.next_label(level) if level else ""

    def _add_label(
        self, label: str, level: ListLevel, mark: Element | None, lines: list[Line]
    ) -> None:
        """A label is set like the paragraph's own mark, but for what its level says."""
        properties = read_properties(mark) | {"u": False} | level.run
        style = self.styles.run(self.inline.paragraph, properties)
        if not label or style is None or (not lines and level.format == "bullet"):
            return
        if lines:
            spaced = level.spaced or label[-1].isascii()
            label += " " * spaced
        else:
            lines.append(Line("", [], self.pages.number))
        line = lines[0]
        line.text, line.runs = label + line.text, [Run(label, style), *line.runs]
        self.labelled[line] = label.strip()

    def _place(self, lines: list[Line], properties: Properties, hint: str, style: str) -> None:
        level = outline_level(properties)
        if level and len(lines) > 1:
            lines = [_joined(lines, " ")]
        elif hint == "code" and self.lines and self.lines[-1].hint == hint:
            lines = [_joined([self.lines.pop(), *lines], "\n")]
        for line in lines:
            line.align = ALIGNMENTS.get(properties.get("jc", ""), "left")
            line.indent, line.hint = properties.get("left", 0.0), hint
        first = lines[0]
        first.indent += properties.get("first", 0.0)
        first.gap = max(self.gap, points(properties.get("before")))
        self.gap = points(properties.get("after"))
        if level:
            first.declared_level = level
            self.outlined[style, level].append(first)
        self.lines += lines

    def _read_attached(self) -> None:
        attached, self.inline.attached = self.inline.attached, []
        for node in attached:
            note = self.shared.notes.cited.get(node)
            if note is None:
                self._read_drawing(node, "")
            elif note.kind == "endnote":
                self.shared.endnotes.append(note)
            else:
                self.lines += self.read_note(note)

    def _read_drawing(self, node: Element, description: str) -> None:
        tag = node.tag
        if tag == W + "txbxContent":
            story = Story(self.shared, self.part, self.pages.number)
            self.lines += self._beside(story.read_all(node), "aside")
        elif tag in PICTURES:
            ids = (node.get(R + name) for name in ("embed", "link", "id"))
            line = Line("", [], self.pages.number)
            line.image = Image(self.part.target(next(filter(None, ids), "")), description)
            self.lines.append(line)
        elif tag.endswith("}relIds") and (diagram := self.part.part(node.get(R + "dm"))):
            self._read_diagram(diagram)
        else:
            for child in node[:1] if tag == ALTERNATIVES else node:
                words = child.get("descr") or child.get("alt")
                description = " ".join(words.split()) if words else description
                if len(child) or not child.tag.startswith(A) or child.tag in PICTURES:
                    self._read_drawing(child, description)

    def _read_diagram(self, diagram: FilePart) -> None:
        """SmartArt keeps its words in a part of their own."""
        self.inline.paragraph = self.styles.paragraph("")
        for paragraph in diagram.root().iter(A + "p"):
            text = "".join(node.text or "" for node in paragraph.iter(A + "t"))
            self.inline.add(text, self.styles.run(self.inline.paragraph, {}))
            self.lines += self._beside(self.inline.take_lines(), "figure")

    def _read_embedded(self, chunk: Element) -> None:
        """Programs that make Word files from web pages embed the page, for Word to convert."""
        from doc2dict.readers.containers.mime import read_embedded

        part = self.part.part(chunk.get(R + "id"))
        reading = read_embedded(part.archive.read(part.name)) if part else None
        if reading is None:
            name = self.part.target(chunk.get(R + "id"))
            message = f"the embedded file {name!r} was left out"
            self.shared.warnings.append(Notice("unread_attachment", message))
            return
        for line in reading.lines:
            line.page = line.last_page = self.pages.number
            line.start = line.end = -1
        self.lines += reading.lines

    def _beside(self, lines: list[Line], hint: str) -> list[Line]:
        for line in lines:
            line.hint = hint if line.hint in ("", "title") else line.hint
            line.page = line.last_page = self.pages.number
        return lines


def _joined(lines: list[Line], gap: str) -> Line:
    """Make one heading or one listing of its rows."""
    first = lines[0]
    for line in lines[1:]:
        first.runs[-1].text += gap
        first.runs += line.runs
    first.text = gap.join([line.text for line in lines])
    return first
