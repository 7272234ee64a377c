"""Read a chart as a table of the data that it shows."""

from __future__ import annotations

import re
from collections.abc import Iterator
from datetime import date, timedelta

from doc2dict.grids.repair import build_grid
from doc2dict.model.cells import Cell, Grid
from doc2dict.readers.building import check_cells
from doc2dict.readers.ooxml.package import FilePart, integer
from doc2dict.readers.ooxml.tree import Element

FIGURE = re.compile(r"-?\d{1,20}(?:\.\d+)?(?:[eE][-+]?\d{1,2})?")
LITERALS = re.compile(r'"[^"]*"|\[[^][]*\]|[\\_*].')  # in a number format
DATES_FROM_1904 = "c:date1904[not(@val='0' or @val='false')]"
MOST_LEVELS = 9  # of a chart's categories
LAST_DAY = 2_900_000  # as a serial number: near the year 9999
Points = dict[int, str]  # a series' categories or values, by their index


def read_chart(chart: FilePart) -> tuple[str, list[Grid]]:
    """Return its caption and its data, with a column for each series."""
    root = chart.root()
    epoch = date(1904, 1, 1) if root.has(DATES_FROM_1904) else date(1899, 12, 30)
    groups: dict[tuple[tuple[int, str], ...], list[tuple[str, Points]]] = {}  # by their categories
    for name, categories, columns in _series(root):
        labels = _points(categories, epoch)
        for column in columns:
            if values := _points(column, epoch):
                head = words_of(name) + " (size)" * (column.tag == "c:bubbleSize")
                groups.setdefault(tuple(labels.items()), []).append((head.strip(), values))
                chart.archive.count(sum(map(len, [*labels.values(), *values.values()])))
    title = words_of(root.at("c:chart/c:title") or root.at("cx:chart/cx:title"))
    across = _texts(root, "*/*/c:catAx/c:title | */*/c:dateAx/c:title")
    units = _texts(root, "*/*/c:valAx/c:title | */*/cx:axis/cx:title")
    grids = [build_grid(_cells(across, dict(key), own), True) for key, own in groups.items()]
    title = f"{title} ({units})" if title and units else title or units
    for grid in grids:
        grid.title = title
    return title, grids


def _series(root: Element) -> Iterator[tuple[Element | None, Element | None, list[Element]]]:
    """Give each series' name, categories and values."""
    for own in root.findall(".//c:ser"):
        values = own.findall("c:val | c:yVal | c:bubbleSize")
        yield own.find("c:tx"), own.find("c:cat") or own.find("c:xVal"), values
    # Waterfalls, funnels and the other kinds from Office 2016 keep their data apart.
    data = {own.get("id"): own for own in root.findall("cx:chartData/cx:data")}
    for id in root.findall(".//cx:series[not(@hidden='1')]/cx:dataId"):
        if (found := data.pop(id.get("val"), None)) is not None:
            yield id.at("../cx:tx"), found.find("cx:strDim"), found.findall("cx:numDim")


def _points(source: Element | None, epoch: date) -> Points:
    """Read the copy of a range of cells that a chart keeps. Categories may have several levels."""
    points: Points = {}
    for level in source.findall(".//*[c:pt or cx:pt]")[:MOST_LEVELS] if source else ():
        format = LITERALS.sub("", level.read_text("c:formatCode") or level.get("formatCode"))
        is_numeric = source is not None and "num" in source.tag + level.tag
        own: Points = {}
        for point in level.findall("c:pt | cx:pt"):
            text = " ".join((point.read_text("c:v") or point.read_text()).split())
            own[integer(point.get("idx"))] = _shown(text, format, epoch) if is_numeric else text
        outer = ""  # an outer level names only the first category of each group
        for index in sorted(points):
            outer = own.get(index, outer)
            points[index] = f"{outer} {points[index]}".strip()
        points = points or own
    return points


def _shown(text: str, format: str, epoch: date) -> str:
    if not FIGURE.fullmatch(text):
        return text
    number, sign = float(text), "%" if "%" in format else ""
    if re.search("(?i)[dy]|mmm", format) and 0 < number < LAST_DAY:
        return str(epoch + timedelta(int(number)))
    number *= 100 if sign else 1
    digits = 10 if abs(number) < 1e8 else 15  # as in a cell: more are the noise of binary fractions
    return f"{number:.{digits}g}{sign}"


def _cells(corner: str, labels: Points, series: list[tuple[str, Points]]) -> list[Cell]:
    places = sorted({index for _, values in series for index in values})
    check_cells(len(places) * len(series), "a chart")
    columns = [(corner, labels), *series]
    cells = [Cell(name, 0, column, header=True) for column, (name, _) in enumerate(columns)]
    for row, index in enumerate(places, 1):
        cells += [Cell(own.get(index, ""), row, column) for column, (_, own) in enumerate(columns)]
    return cells


def words_of(node: Element | None) -> str:
    """Return the words of a title, a name or a paragraph."""
    pieces = node.findall(".//a:p | .//a:br | .//a:t | .//c:v | .//cx:v") if node else []
    texts = [own.read_text() + " " * (own.tag != "a:t") for own in pieces]
    return " ".join("".join(texts).split())


def _texts(root: Element, xpath: str) -> str:
    return "; ".join(filter(None, map(words_of, root.findall(xpath))))
