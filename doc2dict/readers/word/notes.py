"""Find footnotes and endnotes, and number them in the order in which they are cited."""

from __future__ import annotations

from typing import NamedTuple

from doc2dict.lexicon.numerals import numeral
from doc2dict.readers.ooxml.package import TRUE, FilePart, integer
from doc2dict.readers.ooxml.tree import Element, value

FORMATS = {"footnote": "decimal", "endnote": "lowerRoman"}


class Note(NamedTuple):
    kind: str  # "footnote" or "endnote"
    mark: str  # empty where the author typed one
    anchor: str
    part: FilePart
    content: Element


class Notes:
    """A file's notes. Their parts are read when the first is cited."""

    def __init__(self, document: FilePart, section: Element | None) -> None:
        self.document = document
        self.section = section  # whose settings number the notes
        self.parts: dict[str, FilePart | None] = {}
        self.uncited: dict[tuple[str, str], Element] = {}
        self.counts = dict.fromkeys(FORMATS, 0)

    def cite(self, kind: str, reference: Element) -> Note | None:
        """Each note is given once, so one that cites itself does no harm."""
        if kind not in self.parts:
            part = self.parts[kind] = self.document.part_of_kind(kind + "s")
            for node in part.root() if part else ():
                self.uncited[kind, node.get("w:id")] = node
        part, content = self.parts[kind], self.uncited.pop((kind, reference.get("w:id")), None)
        if part is None or content is None:
            return None
        mark = ""
        if reference.get("w:customMarkFollows") not in TRUE:
            settings = None if self.section is None else self.section.find(f"w:{kind}Pr")
            number = integer(value(settings, "w:numStart"), 1) + self.counts[kind]
            mark = numeral(number, value(settings, "w:numFmt", FORMATS[kind]))
            self.counts[kind] += 1
        return Note(kind, mark, f"{kind}-{reference.get('w:id')}", part, content)
