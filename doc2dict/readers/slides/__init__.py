"""Read a PowerPoint file (.pptx): each slide is a page, and its title a heading.

`shapes` finds what a slide shows and puts it in order, and `text` reads a shape's paragraphs with
what they inherit from the slide's layout.
"""

from __future__ import annotations

from doc2dict.errors import DamagedFileError
from doc2dict.model.lines import UNCUT, Line, Notice, Reading, ReadOptions
from doc2dict.readers.building import as_furniture, as_notes, text_line
from doc2dict.readers.ooxml.drawings import PLAIN
from doc2dict.readers.ooxml.package import FilePart, integer, opened
from doc2dict.readers.slides.shapes import Shape, Slide, in_reading_order
from doc2dict.readers.slides.text import Layouts
from doc2dict.readers.word.body import joined

LONGEST_TITLE = 120  # characters, of a text box that stands in for one
TITLE_SIZE = 1.25  # times that of all other text, for one that is further down
TITLE_ZONE = 0.25  # the share of a slide's height in which such a box starts


def read_slides(data: bytes, options: ReadOptions) -> Reading:
    with opened(data) as package:
        deck = package.part_of_kind("officeDocument")
        if deck is None or (root := deck.root()).tag != "p:presentation":
            raise DamagedFileError("the PowerPoint file is damaged: it has no list of slides")
        size = root.find("p:sldSz")
        width, height = (integer(size.get(name)) if size else 0 for name in ("cx", "cy"))
        layouts, ids = Layouts(root), root.findall("p:sldIdLst/p:sldId")
        reading = Reading("pptx", [], max(len(ids), 1), UNCUT)
        seen: set[str] = set()
        for page, id in enumerate(ids, 1):
            part = deck.part(id.get("r:id"))
            if part is None:
                raise DamagedFileError(f"the PowerPoint file is damaged: it lacks slide {page}")
            slide = part.root()
            if slide.get("show") in ("0", "false"):
                message = f"slide {page} is hidden, and was left out"
                reading.warnings.append(Notice("hidden_slide", message, page))
                continue
            shapes = Slide(part, page, layouts.of(part)).shapes(slide.at("p:cSld/p:spTree"))
            shown = [own for own in shapes if own.is_content(width, height)]
            aside = [own for own in shapes if not own.is_content(width, height)]  # as footers
            reading.lines += _titled(shown, _notes(part, page, layouts), page, height)
            reading.lines += as_furniture([line for own in aside for line in own.lines], seen)
        reading.metadata = package.metadata()
    return reading


def _titled(shapes: list[Shape], notes: list[Line], page: int, height: int) -> list[Line]:
    """Every slide opens a section, so that its text does not pass for that of the slide before."""
    title = next((own for own in shapes if own.kind == "title" and own.is_text), None)
    title = title or _stand_in(shapes, height)
    lines = in_reading_order([own for own in shapes if own is not title]) + notes
    if title is None and not lines:
        return []
    heading = joined(title.lines, " ") if title else text_line(f"Slide {page}", PLAIN, page)
    heading.declared_level, heading.list_level = 1, 0
    return [heading, *lines]


def _stand_in(shapes: list[Shape], height: int) -> Shape | None:
    """Return the text box that serves as a title: short, largest, and at the top or far larger."""
    texts = [own for own in shapes if own.is_text]
    if not texts:
        return None
    texts.sort(key=lambda own: (-own.size, own.box[1]))
    best, text = texts[0], " ".join([line.text for line in texts[0].lines])
    stands_out = all(best.size >= TITLE_SIZE * own.size for own in texts[1:])
    is_prominent = stands_out or best.box[1] <= TITLE_ZONE * height
    is_short = len(text) <= LONGEST_TITLE and len(best.lines) <= 2 and not best.lines[0].list_level
    return best if is_prominent and is_short and any(map(str.isalpha, text)) else None


def _notes(slide: FilePart, page: int, layouts: Layouts) -> list[Line]:
    part = slide.part_of_kind("notesSlide")
    if part is None:
        return []
    shapes = Slide(part, page, layouts.of(None)).shapes(part.root().at("p:cSld/p:spTree"))
    lines = [line for own in shapes if own.kind == "body" and own.is_text for line in own.lines]
    return as_notes(lines, PLAIN)
