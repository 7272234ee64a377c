"""Find the shapes that a slide shows, and put them in reading order."""

from __future__ import annotations

from doc2dict.model.cells import Cell
from doc2dict.model.lines import Line
from doc2dict.model.runs import Box
from doc2dict.readers.ooxml.drawings import DRAWN, drawn_lines
from doc2dict.readers.ooxml.package import TRUE, FilePart, integer
from doc2dict.readers.ooxml.tree import ALTERNATIVES, Element
from doc2dict.readers.slides.text import Layout, TextReader, box_of, placeholder_of
from doc2dict.readers.word.cells import Content, table_lines
from doc2dict.readers.word.inline import tidy

SHAPES = {"p:sp", "p:pic", "p:graphicFrame", "p:grpSp"}
NOWHERE = (0.0, 0.0, 0.0, 0.0)
MARGIN = 0.1  # of a shape's size: frames overlap a little where their texts do not
LIKE_GAP = 0.8  # a gap this share of the widest is cut along with it
MOST_CUTS = 20  # within one another


class Shape:
    def __init__(self, kind: str, box: Box, lines: list[Line]) -> None:
        self.kind = kind  # of its placeholder, such as "title" or "body"
        self.box = box
        self.lines = lines
        self.is_text = all(line.runs and not line.hint for line in lines)
        self.size = lines[0].runs[-1].style.size if lines and self.is_text else 0.0

    def is_content(self, width: int, height: int) -> bool:
        """Tell whether it is no footer, and does not lie wholly beside a slide of this size."""
        left, top, right, bottom = self.box
        is_off = min(right, bottom) < 0 or 0 < width < left or 0 < height < top
        return not is_off and self.kind not in ("ftr", "hdr", "dt")


class Slide:
    def __init__(self, part: FilePart, page: int, layout: Layout) -> None:
        self.part, self.page, self.layout = part, page, layout
        self.text = TextReader(part, page)

    def shapes(self, parent: Element | None) -> list[Shape]:
        """Return those that show something. A group counts as one."""
        shapes = []
        for node in parent or ():
            if node.tag == ALTERNATIVES:
                shapes += self.shapes(node.first())
            elif node.tag in SHAPES and (about := node.content()) is not None:
                name = about.find("p:cNvPr")
                if name is None or name.get("hidden") not in TRUE:
                    shapes.append(self._shape(node, about, name))
        return [shape for shape in shapes if shape.lines]

    def _shape(self, node: Element, about: Element, name: Element | None) -> Shape:
        kind, index = placeholder_of(about)
        inherited = self.layout.inherited(kind, index)
        lines: list[Line] = []
        if node.tag == "p:sp" and kind != "sldNum":
            lines = self.text.read(node.find("p:txBody"), inherited)
        elif node.tag == "p:grpSp":
            lines = in_reading_order(self.shapes(node))
        elif (table := node.at("a:graphic/a:graphicData/a:tbl")) is not None:
            lines = self._table(table)
        elif node.tag != "p:sp":
            description = tidy(name.get("descr")) if name else ""
            for drawn in node.findall(f".//*[{DRAWN}][not(ancestor::mc:Fallback)]"):
                lines += drawn_lines(drawn, self.part, description, self.page)
        return Shape(kind, (box_of(node) if lines else None) or inherited.box or NOWHERE, lines)

    def _table(self, table: Element) -> list[Line]:
        properties, rows = table.find("a:tblPr"), table.findall("a:tr")
        has_header = properties is not None and properties.get("firstRow") in TRUE
        inherited = self.layout.inherited("", "")
        contents: list[Content] = []
        for row, own in enumerate(rows):
            nodes = own.findall("a:tc")
            for column, node in enumerate(nodes):
                is_covered = node.get("hMerge") in TRUE or node.get("vMerge") in TRUE
                if not is_covered and (lines := self.text.read(node.find("a:txBody"), inherited)):
                    down = min(max(integer(node.get("rowSpan")), 1), len(rows) - row)
                    across = min(max(integer(node.get("gridSpan")), 1), len(nodes) - column)
                    place = Cell("", row, column, down, across, has_header and row == 0)
                    contents.append((place, lines))
        return table_lines(contents, True, self.part.archive)


def in_reading_order(shapes: list[Shape]) -> list[Line]:
    """Pictures come last: text is often laid over them, which would hide the gaps in it."""
    pictures = [shape for shape in shapes if all(line.image for line in shape.lines)]
    others = [shape for shape in shapes if not all(line.image for line in shape.lines)]
    return [line for shape in _ordered(others, 0) + _ordered(pictures, 0) for line in shape.lines]


def _ordered(shapes: list[Shape], depth: int) -> list[Shape]:
    """Cut at the widest gaps that run right across or right down, and then within each part."""
    if len(shapes) < 2:
        return shapes
    rows, columns = _gaps(shapes, 1), _gaps(shapes, 0)
    gaps = max(rows, columns, key=lambda own: max(gap for gap, _ in own))
    widest = max(gap for gap, _ in gaps)
    if widest <= 0 or depth == MOST_CUTS:
        return [shape for _, shape in rows]
    parts: list[list[Shape]] = [[]]
    for gap, shape in gaps:
        if gap >= LIKE_GAP * widest:
            parts.append([])
        parts[-1].append(shape)
    return [shape for part in parts for shape in _ordered(part, depth + 1)]


def _gaps(shapes: list[Shape], axis: int) -> list[tuple[float, Shape]]:
    """Sort shapes from the left (axis 0) or the top (1), each with the clear space before it."""
    ordered = sorted(shapes, key=lambda shape: (shape.box[axis], shape.box[1 - axis]))
    gaps: list[tuple[float, Shape]] = []
    reach = frame = ordered[0].box[axis]
    for shape in ordered:
        start, end = shape.box[axis], shape.box[axis + 2]
        margin = MARGIN * (end - start)
        gaps.append((max(start - frame, 1) if gaps and start + margin > reach else 0, shape))
        reach, frame = max(reach, end - margin), max(frame, end)
    return gaps
