"""Recognise which built-in mapping a document calls for, from the document itself."""

from __future__ import annotations

import re
from collections.abc import Iterator

from doc2dict.mappings import load_mapping
from doc2dict.mappings.catalog import index, official_name
from doc2dict.model.lines import Line, Reading
from doc2dict.patterns import lazy
from doc2dict.structure.records import Heading

COVER_LINES = 40  # a form names itself this soon after the start, or after the commission's name
COVER_ROWS = 12  # of a table that lays out a cover
TITLE_LINES = 25
SEARCHED_LINES = 1500  # a glossy report may come before the form's cover
LONGEST_COVER_LINE = 200
FEWEST_HEADINGS = 3

COMMISSION = lazy(r"securities (?:and|&) exchange commission", re.IGNORECASE)
ADDRESS = lazy(r".{0,120}?(?:commission|20549(?:-\d+)?)\W*(?=form|schedule)", re.IGNORECASE)
CITATION = lazy(r", pages? \S+$")  # as letters about a filing name its items
FORM_LINE = lazy(
    r"(?:amendment no\. ?\d+ (?:to|on) )?form ([\w-]+(?: ?[-‐‑–—] ?\w+)?(?: ?/ ?a\b)?)"
    r"(?:[-. ]?\d)?(?:$| ?[(\[_☒☐]| (?:annual|quarterly|current|registration|report|amendment))",
    re.IGNORECASE,
)


def recognise(reading: Reading, titles: list[Heading]) -> str | None:
    """Return the name of the mapping for a document, or None if it is of no known kind."""
    if reading.form and (declared := official_name(reading.form)):
        return declared
    attachment = reading.form.upper().startswith("EX-")
    items = [t.title.lower() for t in titles if t.number is not None and t.number.kind == "item"]
    items = [item for item in items if not CITATION.search(item)]
    form = None if attachment else by_cover(reading.lines, bool(items)) or by_captions(items)
    return form or by_kind(reading.lines, titles)


def cover_texts(lines: list[Line]) -> Iterator[tuple[str, bool]]:
    """Yield the short texts on a cover, each with whether the commission has been named."""
    end = COVER_LINES
    official = False
    for at, line in enumerate(lines[:SEARCHED_LINES]):
        # What is set aside may be a site's menu, which may link to any form.
        if line.set_aside or (at >= end and not official and not may_name_commission(line.text)):
            continue
        texts = [line.text]
        if at < end and line.table is not None:
            texts = [cell for row in line.table.data[:COVER_ROWS] for cell in row]
        for text in texts:
            if len(text) < LONGEST_COVER_LINE:
                if not official and may_name_commission(text) and COMMISSION.search(text):
                    end, official = at + COVER_LINES, True
                if at < end:
                    yield text, official
        if official and at >= end:
            return


def may_name_commission(text: str) -> bool:
    """This is far quicker than the pattern."""
    return len(text) < LONGEST_COVER_LINE and ("ommission" in text or "OMMISSION" in text)


def by_cover(lines: list[Line], has_items: bool) -> str | None:
    """A line such as "FORM 8-K" counts under the commission's name, or over numbered items."""
    for text, official in cover_texts(lines):
        if official and (address := ADDRESS.match(text)):
            text = text[address.end() :]
        if text[:5].lower() in ("sched", "form ", "filed", "as fi"):
            for pattern, name in index()["cover"].items():
                if re.match(pattern, text.lower()):
                    return str(name)
        form = FORM_LINE.match(text) if official or has_items else None
        if form and (name := official_name(form[1])):
            return name
    return None


def by_captions(items: list[str]) -> str | None:
    """Recognise a report that has lost its cover by the captions of its items."""
    if len({item[:9] for item in items if re.match(r"item ?[1-9]\.0\d\b", item)}) >= 2:
        return "8-K"
    if len(items) < FEWEST_HEADINGS:
        return None
    labelled = [match for item in items if (match := re.match(r"item ?(\d+[a-z]?)\W*(.*)", item))]
    known = {}
    for name in index()["captioned"]:
        mapping = load_mapping(name)
        known[name] = len({m[1] for m in labelled if mapping.has_caption(f"item{m[1]}", m[2])})
    best: str = max(known, key=known.__getitem__)
    return best if known[best] >= FEWEST_HEADINGS else None


def by_kind(lines: list[Line], titles: list[Heading]) -> str | None:
    """Recognise a prospectus or a legal text by its title, its divisions and its phrases."""
    names = [
        title.title.lower()
        for title in titles[:TITLE_LINES]
        if title.line.page <= lines[0].page + 1
        and title.cut == len(title.line.text) < LONGEST_COVER_LINE
        and (title.look.centered or title.look.caps or title.look.emphatic)
    ]
    joined = "\n".join(names)
    numbers = {(title.number.kind, title.number.parts) for title in titles if title.number}
    for kind in index()["kinds"] if names else []:
        labelled = [label for label, _ in numbers if label in kind.get("labels", ())]
        is_divided = len(labelled) >= FEWEST_HEADINGS or "labels" not in kind
        if is_divided and re.search(kind["title"], joined, re.MULTILINE):
            phrases = re.compile(kind["phrases"])
            if any(phrases.search(line.text) for line in lines[:SEARCHED_LINES]):
                return str(kind["name"])
    return None
