"""Make lines of a .doc, .rtf, .odt, .ppt or .odp file."""

from __future__ import annotations

from functools import cache, partial

import anydoc

from doc2dict.lexicon.numerals import numeral
from doc2dict.model.cells import Cell
from doc2dict.model.lines import UNCUT, Holder, Image, Line, Reading, ReadOptions
from doc2dict.model.runs import Run, Style, fit_runs
from doc2dict.readers.building import (
    add_run,
    as_furniture,
    as_notes,
    image_line,
    put_before,
    text_line,
)
from doc2dict.readers.office import unseen
from doc2dict.readers.office.adapter import convert
from doc2dict.readers.office.exponents import Exponents
from doc2dict.readers.office.slide_tables import with_tables
from doc2dict.readers.word import demote_clauses
from doc2dict.readers.word.cells import table_lines

SIZE = 11.0  # points: anydoc gives no sizes
INDENT = 18.0  # of one level of a list
NUMERALS = {
    "lower_alpha": "lowerLetter",
    "upper_alpha": "upperLetter",
    "lower_roman": "lowerRoman",
    "upper_roman": "upperRoman",
}


def _read(format: anydoc.Format, data: bytes, options: ReadOptions) -> Reading:
    exponents = Exponents()
    if format in ("doc", "ppt"):
        data = (unseen.clean_doc if format == "doc" else unseen.clean_ppt)(data, exponents)
    else:
        data = (unseen.clean_rtf if format == "rtf" else unseen.clean_opendocument)(data)
    walk = _Walk(convert(data, format), exponents, is_deck=format in ("ppt", "odp"))
    lines = walk.lines_of(walk.document.blocks, 0) + walk.endnotes
    if format == "doc":
        lines += _story_lines(data, unseen.BOXES, exponents)
        lines += as_furniture(_story_lines(data, unseen.HEADERS, exponents), set())
    if format == "ppt":
        lines = with_tables(lines, data, exponents)
    for level in {line.declared_level for line in lines} - {0}:
        demote_clauses([line for line in lines if line.declared_level == level])
    return Reading(format, lines, 1, UNCUT)


def _story_lines(data: bytes, story: int, exponents: Exponents) -> list[Line]:
    if (copy := unseen.doc_story(data, story)) is None:
        return []
    walk = _Walk(convert(copy, "doc"), exponents, is_deck=False)
    return walk.lines_of(walk.document.blocks, 0)


read_doc, read_rtf, read_odt = partial(_read, "doc"), partial(_read, "rtf"), partial(_read, "odt")
read_ppt, read_odp = partial(_read, "ppt"), partial(_read, "odp")


@cache
def _style(bold: bool, italic: bool, struck: bool, mono: bool) -> Style:
    return Style(SIZE, bold, italic, mono=mono, struck=struck)


PLAIN = _style(False, False, False, False)
BOLD, CODE, MARK = Style(SIZE, bold=True), Style(SIZE, mono=True), Style(SIZE, script=1)


def _formula(latex: str | None, is_display: bool) -> Run | None:
    from doc2dict.formulas.runs import formula_run

    return formula_run([], PLAIN, is_display, source=latex or "")


class _Walk:
    def __init__(self, document: anydoc.Document, exponents: Exponents, is_deck: bool) -> None:
        self.document, self.exponents, self.is_deck = document, exponents, is_deck
        self.assets = document.assets
        self.uncited = {note.id: note for note in document.notes}
        self.cited = 0
        self.running: set[str] = set()  # the texts of the headers and footers so far
        self.anchors: list[str] = []  # for the next line
        self.following: list[Line] = []  # the pictures and footnotes of the paragraph being read
        self.endnotes: list[Line] = []

    def lines_of(self, blocks: list[anydoc.Block], depth: int) -> list[Line]:
        lines: list[Line] = []
        for block in blocks:
            if block.list is not None:
                lines += self.list_lines(block.list, depth + 1)
            elif block.table is not None:
                lines += self.read_table(block.table)
            elif block.blocks is not None:  # a quotation, or a slide's notes
                quoted = self.lines_of(block.blocks, depth)
                if self.is_deck:  # a lone "*" stands for the number of the notes' page
                    quoted = as_notes([line for line in quoted if line.text != "*"], PLAIN)
                lines += quoted
            elif block.kind == "math" and (formula := _formula(block.text, is_display=True)):
                lines.append(text_line(formula.text, formula.style, 1, "formula"))
            elif block.text:
                lines.append(text_line(block.text, CODE, 1, "code"))
            elif block.content:
                lines += self.paragraph_lines(block, depth)
        return lines

    def paragraph_lines(self, block: anydoc.Block, depth: int) -> list[Line]:
        outer, self.following = self.following, []
        self.anchors += [block.anchor] if block.anchor else []
        rows: list[list[Run]] = [[]]
        self.add_runs(block.content or [], "", rows)
        if block.level:
            rows = [[run for row in rows for run in (*row, Run(" ", BOLD))]]
        lines: list[Line] = []
        for runs in rows:
            if text := " ".join("".join([run.text for run in runs]).split()):
                line = Line(text, fit_runs(runs, text), 1)
                line.follows, line.indent = "break" if lines else "", depth * INDENT
                line.declared_level = 1 if block.level and self.is_deck else block.level or 0
                line.anchors, self.anchors = tuple(self.anchors), []
                lines.append(line)
        lines, self.following = lines + self.following, outer
        return lines

    def add_runs(self, content: list[anydoc.Inline], link: str, rows: list[list[Run]]) -> None:
        for inline in content:
            if inline.kind == "math" and (formula := _formula(inline.text, is_display=False)):
                rows[-1].append(formula)
            elif text := (inline.text or "").replace("\xad", ""):
                look = inline.style
                style = _style(look.bold, look.italic, look.strike, look.code) if look else PLAIN
                add_run(rows[-1], self.exponents.restored(text), style, link)
            elif inline.target is not None:
                mark = "#" if inline.target.kind == "anchor" else ""
                self.add_runs(inline.content or [], mark + inline.target.value, rows)
            elif inline.kind == "line_break":
                rows.append([])
            elif inline.kind == "checkbox":
                rows[-1].append(Run("☒ " if inline.checked else "☐ ", PLAIN))
            elif inline.anchor:
                self.anchors.append(inline.anchor)
            elif inline.source is not None:
                self.following.append(self.picture(inline.source, inline.alt or ""))
            elif note := self.uncited.pop(inline.note_id or "", None):
                rows[-1] += self.cite(note)

    def picture(self, source: anydoc.ImageSource, alt: str) -> Line:
        name, holder = source.url or "", None
        if source.asset_id is not None:
            asset = self.assets[source.asset_id]
            name, holder = asset.origin_part, Holder(asset.data, "image")
        return image_line(Image(name, " ".join(alt.split()), holder), 1)

    def cite(self, note: anydoc.Note) -> list[Run]:
        """Return a note's mark, and put the note after its paragraph, or at the end."""
        lines = self.lines_of(note.blocks, 0)
        if lines and lines[0].text == unseen.RUNNING:
            self.endnotes += as_furniture(lines[1:], self.running)
            return []
        self.cited += 1
        mark, anchor = str(self.cited), f"{note.kind}-{self.cited}"
        for line in lines:
            line.hint = "footnote"
        if lines and lines[0].runs:
            put_before(lines[0], f"{mark} ", MARK)
            lines[0].anchors += (anchor,)
        (self.endnotes if note.kind == "endnote" else self.following).extend(lines)
        return [Run(mark, MARK, f"#{anchor}")]

    def list_lines(self, items: anydoc.List, depth: int) -> list[Line]:
        lines: list[Line] = []
        format = NUMERALS.get(items.marker, "decimal")
        for number, item in enumerate(items.items, items.start):
            blocks = item.blocks
            own = self.lines_of(blocks, depth)
            if own and own[0].runs and blocks[0].list is None:
                plain = "•" if items.marker == "bullet" else f"{numeral(number, format)}."
                label, first = (item.marker_label or plain).strip(), own[0]
                # A number in front of a bold title opens a section, and is no item of a list.
                if items.marker == "bullet" or not first.runs[0].style.bold:
                    first.list_level = depth if "." not in label[:-1] else 0
                put_before(first, f"{label} ", first.runs[0].style)
            lines += own
        return lines

    def read_table(self, table: anydoc.Table) -> list[Line]:
        """A table that only frames some paragraphs gives those paragraphs."""
        contents = []
        for row, slots in enumerate(table.grid):
            for column, slot in enumerate(slots):
                if (own := slot.cell) is not None:
                    is_header = row < table.header_rows
                    place = Cell("", row, column, own.row_span, own.col_span, is_header)
                    contents.append((place, self.lines_of(own.blocks, 0)))
        if table.kind == "layout":
            return [line for _, lines in contents for line in lines]
        return table_lines(contents, True, None)  # anydoc has its own limit on merged cells
