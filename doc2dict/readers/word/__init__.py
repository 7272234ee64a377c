"""Read a Word file (.docx) into lines, as it reads with its tracked changes accepted.

`ooxml.package` finds the parts. `body` walks paragraphs and tables, with `inline` for their
text, `styles` for its look, `counters` for numbers, `notes` for footnotes and `cells` for tables.
"""

from __future__ import annotations

import re

from doc2dict.errors import DamagedFileError
from doc2dict.model.lines import UNCUT, Line, Reading, ReadOptions
from doc2dict.readers.building import as_furniture
from doc2dict.readers.ooxml.package import FilePart, opened
from doc2dict.readers.ooxml.tree import Element, is_on
from doc2dict.readers.word.body import SharedParts, Story

LONGEST_HEADING = 160  # characters
SHORTEST_CLAUSE = 40
ENDING = 12  # the last characters, in which these two are looked for
CLAUSE_END = re.compile(r"(?:[.;:,。；]|; (?:and|or))[\"”’)\]]*$")
OPEN_END = re.compile(r"[;,；](?: and| or| and/or| but)?$")  # the sentence goes on
ITEM_LABEL = re.compile(r"[(（]?\w{1,5}[.)）、]?|\W")  # unlike "4.2" or "Article IV"


def read_word(data: bytes, options: ReadOptions) -> Reading:
    with opened(data) as package:
        document = package.part_of_kind("officeDocument")
        body = None if document is None else document.root().find("w:body")
        if document is None or body is None:
            raise DamagedFileError("the Word file is damaged: it has no main document")
        shared = SharedParts(document, body)
        story = Story(shared, document)
        story.read_all(body)
        for note in shared.endnotes:
            story.lines.extend(story.read_note(note))
        for styled in story.outlined.values():
            demote_clauses(styled)
        _nest_items(story)
        lines = _with_running_lines(story)
    reading = Reading("docx", lines, max([line.last_page for line in lines], default=1), UNCUT)
    reading.warnings = shared.warnings
    reading.metadata = package.metadata()
    return reading


def demote_clauses(lines: list[Line]) -> None:
    """Contracts use heading styles to number their clauses. Such a style declares no heading."""
    pairs = zip(lines, ["", *[line.text for line in lines]], strict=False)
    clauses = [line for line, before in pairs if _is_clause(line.text, before)]
    if 2 * len(clauses) > len(lines):
        for line in clauses:
            line.declared_level = 0


def _is_clause(text: str, before: str) -> bool:
    """A clause is long, or is punctuated as one of the parts of a sentence."""
    end = text[-ENDING:]
    if len(text) > LONGEST_HEADING or OPEN_END.search(end):
        return True
    is_sentence = len(text) >= SHORTEST_CLAUSE or OPEN_END.search(before[-ENDING:])
    return bool(is_sentence and CLAUSE_END.search(end))


def _nest_items(story: Story) -> None:
    """Give list items their levels, by their indents. A numbered section is no item."""
    indents: list[float] = []  # of the open lists
    for line in story.lines:
        label = story.labelled.get(line)
        if label is None or not _is_item(line, label):
            if indents and line.runs and not line.hint and line.follows != "break":
                indents = [] if label else [indent for indent in indents if indent < line.indent]
            continue
        indents = [*(indent for indent in indents if indent < line.indent - 1), line.indent]
        line.list_level = len(indents)


def _is_item(line: Line, label: str) -> bool:
    if line.declared_level or len(line.runs) < 2 or not ITEM_LABEL.fullmatch(label):
        return False
    opening = line.runs[1].style
    is_captioned = opening.bold or opening.underline or opening.italic or opening.caps
    return len(label) == 1 or not is_captioned


def _with_running_lines(story: Story) -> list[Line]:
    """Put the headers and footers that are printed before their sections, each text once."""
    lines: list[Line] = []
    seen: set[str] = set()
    start = 0
    for section, end in story.sections:
        own = story.lines[start:end]
        for part in _running_parts(section, story.shared, seen):
            for line in as_furniture(Story(story.shared, part).read_all(part.root()), seen):
                line.page = line.last_page = own[0].page if own else story.pages.number
                lines.append(line)
        lines += own
        start = max(start, end)
    return lines + story.lines[start:]


def _running_parts(section: Element, shared: SharedParts, seen: set[str]) -> list[FilePart]:
    parts = []
    for node in [*section.findall("w:headerReference"), *section.findall("w:footerReference")]:
        part, kind = shared.document.part(node.get("r:id")), node.get("w:type")
        if part is None or part.name in seen:
            continue
        if kind == "first" and not is_on(section.find("w:titlePg")):
            continue
        if kind == "even" and not shared.has_even_headers:
            continue
        seen.add(part.name)
        parts.append(part)
    return parts
