"""The data of the lines view: every line as it was read, and what structure made of it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from operator import itemgetter
from typing import Any

from doc2dict.model.blocks import Tree
from doc2dict.model.lines import Line, Reading
from doc2dict.model.runs import Run, Style
from doc2dict.structure import build_tree
from doc2dict.structure.corrections import blocks_by_line
from doc2dict.structure.cutting import line_text
from doc2dict.structure.typography import main_style
from doc2dict.visualize.commands import ViewRequest, tables_command
from doc2dict.visualize.page import (
    doubtful_cells,
    evidence_of,
    is_doubtful,
    make_page,
    rounded,
    shown_text,
    without_blanks,
)
from doc2dict.visualize.suggestions import advise_blocks, advise_furniture, main_document
from doc2dict.writers.nested import run_dict, table_dict

Entry = dict[str, Any]  # a line, as the page's script takes it
Pictures = dict[int, dict[str, Any]]  # by page number

LINES_IN_SHEET = 100  # the browser lays out a sheet at a time, and a web page is one long page
TITLE_REACH = 4  # lines above a table: its units, and its caption with a label
SAMPLE_LENGTH = 60


def lines_page(reading: Reading, request: ViewRequest, pictures: Pictures | None = None) -> str:
    """Build the tree of a fresh reading, and return the view of its lines."""
    parts = reading.parts or [reading]
    styles = StyleNumbers()
    # Structure adds to a line what it joins to it, so note first what was read.
    read = {line: _as_read(line, styles) for part in parts for line in part.lines}
    tree = build_tree(reading, request.mapping)
    # It also cuts a table into new lines, to free a heading from it.
    lines = [line for part in parts for line in part.lines]
    entries = {line: read.get(line) or _as_read(line, styles) for line in lines}
    for line, entry in entries.items():
        entry.update(role=line.role, rule=line.rule, level=line.level)
        if line.rule == "run_in_heading":  # it belongs with the style of its opening words
            entry["style"] = entry["runs"][0][1]
        if line.verdict is not None:
            entry["evidence"] = evidence_of(line.verdict)
    _mark_table_titles(lines, entries)
    _add_advice(parts[0].lines, tree, entries)
    sheets: list[Entry] = []
    for part in parts:
        label = f"{name} · " if reading.parts and (name := part.name or part.form) else ""
        for line in part.lines if part is not parts[0] else ():
            entries[line]["attached"] = True
        sheets += _sheets([entries[line] for line in part.lines], label, pictures or {})
    is_pdf = reading.format == "pdf" and not reading.parts
    data = {
        "sheets": sheets,
        "styles": styles.features(),
        "legend": _legend(entries.values()),
        "refused_tables": [
            {"page": page, "box": rounded(box), "evidence": evidence_of(verdict)}
            for page, box, verdict in reading.refused_tables
        ],
        "tables_command": tables_command(request) if is_pdf else "",
    }
    return make_page("lines", request, tree, {line.rule for line in entries}, data)


def _mark_table_titles(lines: list[Line], entries: dict[Line, Entry]) -> None:
    for at, line in enumerate(lines):
        if line.table is not None and (title := line.table.title):
            for near in lines[max(at - TITLE_REACH, 0) : at + 2]:
                is_part = near.hint == "caption" and near.text in title
                if near.text and (is_part or near.text == title):
                    entries[near]["titles_table"] = True


def _add_advice(lines: list[Line], tree: Tree, entries: dict[Line, Entry]) -> None:
    blocks = main_document(tree)
    made = dict(blocks_by_line(lines, blocks))
    advice = advise_blocks(blocks)
    for line, block in made.items():
        entries[line] |= without_blanks({"advice": advice.get(block)})
    furniture = [line for line in lines if line.role == "furniture"]
    kept = advise_furniture([(line.page, line_text(line)) for line in furniture])
    for line, own in zip(furniture, kept, strict=True):
        entries[line] |= without_blanks({"advice": own})


class StyleNumbers:
    """Numbers a document's styles. Those that read the same in the view share a number."""

    def __init__(self) -> None:
        self._numbers: dict[Style, int] = {}
        self._by_features: dict[tuple[tuple[str, Any], ...], int] = {}

    def number(self, style: Style) -> int:
        if style not in self._numbers:
            features = run_dict(Run("", style))
            del features["text"]
            features.pop("latex", None)
            features["size"] = round(features["size"], 1)
            key = tuple(features.items())
            self._numbers[style] = self._by_features.setdefault(key, len(self._by_features))
        return self._numbers[style]

    def features(self) -> list[dict[str, Any]]:
        return [dict(features) for features in self._by_features]


def _as_read(line: Line, styles: StyleNumbers) -> Entry:
    return {
        "page": line.page,
        "style": styles.number(main_style(line)) if line.runs and line.table is None else None,
        "runs": [[shown_text(run), styles.number(run.style), run.link] for run in line.runs],
        **without_blanks(
            {
                "table": line.table and table_dict(line.table),
                "cells": line.table and [rounded(c.box) for c in line.table.cells if c.box],
                "image": line.image and {"src": line.image.src, "alt": line.image.alt},
                "box": line.box and rounded(line.box),
                "align": line.align != "left" and line.align,
                "indent": round(line.indent),
                "gap": round(line.gap),
                "rows": line.rows,
                "follows": line.follows,
                "ends_early": line.ends_early,
                "doubtful": line.table is None and is_doubtful(line.confidence),
                "doubtful_cells": doubtful_cells(line.table),
                "hint": line.hint,
                "declared_level": line.declared_level,
                "list_level": line.list_level,
                "anchors": line.anchors,
            }
        ),
    }


def _legend(entries: Iterable[Entry]) -> list[dict[str, Any]]:
    """List the styles: those of headings from the outermost, then the rest from the commonest."""
    groups: dict[int, list[Entry]] = {}
    for entry in entries:
        if entry["style"] is not None:
            groups.setdefault(entry["style"], []).append(entry)
    legend = []
    for style, group in groups.items():
        counts = Counter((entry["role"], entry["level"]) for entry in group)
        (role, level), _ = counts.most_common(1)[0]
        typical = [_text(each) for each in group if (each["role"], each["level"]) == (role, level)]
        item = {
            "style": style,
            "count": len(group),
            "levels": sorted(level for role, level in counts if role == "heading"),
            "sample": (typical[0] if role == "heading" else max(typical, key=len))[:SAMPLE_LENGTH],
        }
        legend.append(((role != "heading", level, -len(group)), item))
    return [item for _, item in sorted(legend, key=itemgetter(0))]


def _text(entry: Entry) -> str:
    return "".join(text for text, _, _ in entry["runs"])


def _sheets(entries: list[Entry], label: str, pictures: Pictures) -> Iterator[dict[str, Any]]:
    pages: dict[int, list[Entry]] = {number: [] for number in pictures}
    for entry in entries:
        pages.setdefault(entry["page"], []).append(entry)
    for number, on_page in sorted(pages.items()):
        title = f"{label}Page {number}"
        if number in pictures:
            yield {"page": number, "title": title, "lines": on_page, "picture": pictures[number]}
            continue
        for start in range(0, len(on_page), LINES_IN_SHEET):
            some = on_page[start : start + LINES_IN_SHEET]
            yield {"page": number, "title": "" if start else title, "lines": some}
