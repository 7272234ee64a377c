"""Read any other XML: repeated records are a table, and other values follow their names."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, groupby
from xml.etree.ElementTree import Element

from doc2dict.model.cells import grid_of
from doc2dict.model.lines import Line
from doc2dict.readers import read_string
from doc2dict.readers.building import check_cells, table_line, text_line
from doc2dict.readers.sheets.regions import STYLE

Path = tuple[str, ...]

DEEPEST_HEADING = 6
MOST_COLUMNS = 100
LONGEST_VALUE = 300  # characters, on average: records with more are sections of prose
WRAPPERS = ("value",)  # the SEC's forms put each value in one, beside its footnotes
PROSE = ("p", "para")
HTML_END = re.compile(r"</(?:p|a|div|span|li|td|b|i|em|strong)>|<br ?/?>|<img ")
SCHEMA = "{http://www.w3.org/2001/XMLSchema-instance}"


def local_name(tag: str) -> str:
    return tag.rpartition("}")[2]


def text_of(node: Element) -> str:
    return " ".join("".join(_pieces(node)).split())


def _pieces(node: Element) -> Iterator[str]:
    """An empty element, such as a line break, parts two words. So do two elements that touch."""
    yield node.text or " "
    for child in node:
        yield from _pieces(child)
        yield child.tail or " " * (child is not node[-1])


def record_lines(node: Element, level: int = 0) -> list[Line]:
    name = local_name(node.tag)
    if _is_value(node):
        return [
            text_line(text if path[-1] in PROSE else f"{' '.join(path)}: {text}", STYLE, 1)
            for path, text in _values(node, (name,))
        ]
    lines = [text_line(f"{key}: {text}", STYLE, 1) for key, text in _attributes(node)]
    # Values come first: after a section, they would seem to be a part of it.
    ordered = sorted(node, key=lambda child: not _is_value(child)) if _is_data(node) else node
    for _, group in groupby(ordered, lambda child: child.tag):
        children = list(group)
        if table := _table(children):
            lines.append(table)
        else:
            lines += [line for child in children for line in record_lines(child, level + 1)]
    if not level or not lines:
        return lines
    if lines[0].text.startswith(("title: ", "head: ")):
        name = lines.pop(0).text.partition(": ")[2]
    heading = text_line(name, STYLE, 1)
    heading.declared_level = min(level, DEEPEST_HEADING)
    return [heading, *lines]


def _is_data(node: Element) -> bool:
    return not any(local_name(child.tag) in PROSE for child in node)


def _is_text(node: Element) -> bool:
    """It has no elements, or has them amid its own words."""
    loose = (node.text, *[child.tail for child in node])
    return not len(node) or any(text and not text.isspace() for text in loose)


def _is_value(node: Element) -> bool:
    if _is_text(node) or local_name(node.tag) in PROSE:
        return True
    return local_name(node[0].tag) in WRAPPERS and not len(node[0])


def _attributes(node: Element) -> Iterator[tuple[str, str]]:
    for key, value in node.items():
        if value.strip() and not key.startswith(SCHEMA):
            yield local_name(key), " ".join(value.split())


def _values(node: Element, path: Path) -> Iterator[tuple[Path, str]]:
    """Yield each value at any depth, with the names that lead to it."""
    is_text = _is_text(node) or path[-1:] in [(name,) for name in PROSE]
    if is_text and (text := _shown(text_of(node))):
        yield path, text
    for key, text in _attributes(node):
        yield (*path[:-1], " ".join((*path[-1:], key))), text
    for child in () if is_text else node:
        name = local_name(child.tag)
        yield from _values(child, path if name in WRAPPERS and path else (*path, name))


def _shown(text: str) -> str:
    """A feed holds HTML as text, with its tags escaped."""
    if not HTML_END.search(text):
        return text
    lines = read_string(text, "html").lines
    rows = [row for line in lines for row in (line.table.data if line.table else [[line.text]])]
    return " ".join(filter(None, chain.from_iterable(rows)))


def _table(records: list[Element]) -> Line | None:
    if len(records) < 2 or local_name(records[0].tag) in PROSE or any(map(_has_records, records)):
        return None
    rows: list[dict[Path, str]] = []
    for record in records:
        found: dict[Path, list[str]] = {}
        for path, text in _values(record, ()):
            found.setdefault(path, []).append(text)
        rows.append({path: "; ".join(texts) for path, texts in found.items()})
    columns = list({path: None for row in rows for path in row})
    size = sum(len(text) for row in rows for text in row.values())
    if not 1 < len(columns) <= MOST_COLUMNS or size > LONGEST_VALUE * sum(map(len, rows)):
        return None
    check_cells(len(columns) * len(rows))
    name = local_name(records[0].tag)
    header = _column_names([path or (name,) for path in columns])
    grid = grid_of([header, *[[row.get(path, "") for path in columns] for row in rows]], 1)
    grid.title = name
    return table_line(grid, 1)


def _has_records(record: Element) -> bool:
    """A record that holds a list of records, or paragraphs, does not fit in a row."""
    for node in record.iter():
        if len(node) and not _is_text(node):
            inner = [child.tag for child in node if len(child) or len(child.attrib) > 1]
            if len(set(inner)) < len(inner) or not _is_data(node):
                return True
    return False


def _column_names(paths: list[Path]) -> list[str]:
    """Name a column by its last element, and by those above it where two would be alike."""
    endings = Counter(path[start:] for path in paths for start in range(len(path)))
    return [
        " ".join(next((p[s:] for s in reversed(range(len(p))) if endings[p[s:]] == 1), p))
        for p in paths
    ]
