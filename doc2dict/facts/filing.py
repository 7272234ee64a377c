"""Say which filing a document is: its company, form and period, and what else is printed."""

from __future__ import annotations

import re
from datetime import date
from typing import Any

from doc2dict.lexicon.dates import read_date
from doc2dict.model.blocks import Block
from doc2dict.patterns import lazy

FIELDS = ("company", "form", "period", "cik", "accession", "filed", "tickers")
COVER_BLOCKS = 70
COVER_ROWS = 30
SEARCHED_BLOCKS = 1500
LONGEST_COVER_LINE = 200  # characters
LONGEST_NAME = 100  # characters
IN_SENTENCE = lazy(r"\bthe (?i:(?:u\.? ?s\.? |united states )?securities (?:and|&)\s)$")
FORM = lazy(
    r"\bFORM (10-?[KQ](?:SB|405|T)?|[68]-K|11-K|[24]0-F|10-D|[SF]-\d\d?|N-CSRS?)(/A)?(?![\w-])",
    re.IGNORECASE,
)
PERIOD = lazy(
    r"(?:for\s(?:\w+\s){1,3}(?:year|period|quarter)\send(?:ed|ing)"
    r"|date of report[^\n\d:]{0,60}?:?)[: \n]*(?=[^\n]{0,20}\d)",
    re.IGNORECASE,
)
AFTER_EVENT = lazy(r"(?<=\d{4})[ \n]*\(?date of report", re.IGNORECASE)
NAME_NOTE = lazy(
    r"\(?(?:exact )?name of (?:the )?(?:registrant|small business issuer|issuer)s?\b", re.IGNORECASE
)
NO_NAME = lazy(
    r"commission file|^(?:or|[\W\d_]*)$|^(?:\(|address|state |translation)", re.IGNORECASE
)
BEFORE_NAME = lazy(r"^.*(?:commission file (?:number|no\.?):? ?[\d–-]*|__ )", re.IGNORECASE)
LEGAL_NAME = lazy(
    r"^[^\n]{2,60}?\b(?:inc|corp(?:oration)?|company|co|l\.?p|llc|ltd|limited|plc|n\.v|s\.a|trust)\b\.?",
    re.IGNORECASE | re.MULTILINE,
)
TICKER = lazy(r"(?!N/A|NONE)[A-Z][A-Z0-9./ -]{0,11}")


def identify(blocks: list[Block], declared: dict[str, Any]) -> dict[str, Any]:
    """Complete, from the cover, what a submission's header or the tags have declared."""
    filing = dict(declared)
    for field in ("period", "filed"):
        if field in filing:
            day = read_date(filing.pop(field))
            filing.update({field: day.isoformat()} if day else {})
    if not {"company", "form", "period"} <= filing.keys() or "accession" in filing:
        start = _cover_start(blocks)
        filing = _read_cover(blocks[start : start + COVER_BLOCKS], "form" in filing) | filing
    return {field: filing[field] for field in FIELDS if filing.get(field)}


def _cover_start(blocks: list[Block]) -> int:
    """A glossy report may be bound in front of the form."""
    for at, block in enumerate(blocks[:SEARCHED_BLOCKS]):
        if block.section_class == "item":
            break
        if len(block.text) < LONGEST_COVER_LINE and _commission(block.text) >= 0:
            return at if at > COVER_BLOCKS // 2 else 0
    return 0


def _commission(text: str) -> int:
    """Return where the commission is named as on a cover, and not in a sentence; or else -1."""
    if "ommission" not in text and "OMMISSION" not in text:
        return -1
    ends = [name.span() for name in re.finditer("exchange commission", text.lower())]
    return next((end for at, end in ends if not IN_SENTENCE.search(text[:at][-40:])), -1)


def _read_cover(blocks: list[Block], is_filing: bool) -> dict[str, Any]:
    lines = []
    for block in blocks:
        if block.section_class == "item":
            break
        rows = block.table.rows[:COVER_ROWS] if block.table is not None else []
        lines += [block.text[:600], *[cell.text for row in rows for cell in row]]
    text = "\n".join(filter(None, lines))
    commission = _commission(text)
    form = FORM.search(text, commission, commission + 400) if commission >= 0 else None
    if form is None and not is_filing:
        return {}
    if form is not None:
        text = text[form.end() :]
    day = _period(text)
    return {
        "form": form and re.sub("^10(?=[KQ])", "10-", "".join(form.groups("")).upper()),
        "period": day and day.isoformat(),
        "company": _company(text),
        "tickers": _tickers(blocks),
    }


def _period(text: str) -> date | None:
    if words := PERIOD.search(text):
        return read_date(text[words.end() : words.end() + 40].replace("\n", " ").replace(" ,", ","))
    note = AFTER_EVENT.search(text) if "ate of " in text else None
    return read_date(text[: note.start()].rpartition("\n")[2]) if note else None


def _company(text: str) -> str:
    """The name stands above the words "Exact name of registrant", or below them in a table."""
    note = NAME_NOTE.search(text)
    if note is not None and (note[0].startswith("(") or text[note.start() - 1] != "\n"):
        for line in reversed(text[: note.start()].split("\n")[-4:]):
            name = BEFORE_NAME.sub("", line).strip(" _-–—=")
            if name and not NO_NAME.search(name) and len(name) <= LONGEST_NAME:
                return name
    named = LEGAL_NAME.search(text, note.end() if note else 0, (note.end() if note else 0) + 1500)
    return re.sub(r"^[\d –-]{5,}", "", named[0]) if named else ""


def _tickers(blocks: list[Block]) -> list[str]:
    for block in blocks:
        data = block.table.data[:COVER_ROWS] if block.table is not None else []
        for at, row in enumerate(data):
            for column, text in enumerate(row):
                if text.lower().startswith(("trading symbol", "ticker symbol")):
                    cells = dict.fromkeys(below[column].strip('“”"') for below in data[at + 1 :])
                    return list(filter(TICKER.fullmatch, cells))
    return []
