"""Read what a filing's Inline XBRL says of the filing itself."""

from __future__ import annotations

import re
from html import unescape
from typing import Any

from doc2dict.model.tagging import Tagging

FIELDS = {
    b"EntityRegistrantName": "company",
    b"NameOfReportingEntityOrOtherMeansOfIdentification": "company",  # IFRS
    b"EntityCurrentLegalOrRegisteredName": "company",  # the UK's taxonomy
    b"DocumentType": "form",
    b"DocumentPeriodEndDate": "period",
    b"EntityCentralIndexKey": "cik",
    b"TradingSymbol": "tickers",
}
FIELD = re.compile(rb"""\w:(%b)["'][^>]*>""" % b"|".join(FIELDS))
TAG = re.compile(rb"<(/?)(ix:nonNumeric)?[^>]*>?")


def read_tagged_cover(tagging: Tagging) -> dict[str, Any]:
    """Return the fields as they are printed. The first registrant of several is the filer."""
    filing: dict[str, Any] = {}
    hidden = tagging.header[: max(0, tagging.header.find(b"</ix:hidden>"))]
    found = [FIELD.search(start, 0, start.find(b">") + 1) for start in tagging.cover]
    for match in [*filter(None, found), *FIELD.finditer(hidden)]:
        field, text = FIELDS[match[1]], _text(match.string, match.end())
        if text and field != "tickers":
            filing.setdefault(field, text)
        elif text and text not in filing.setdefault(field, []):
            filing[field].append(text)
    return filing


def _text(markup: bytes, start: int) -> str:
    """The text from `start` to the end of the element, which may hold others of its kind."""
    depth = 1
    for tag in TAG.finditer(markup, start):
        if tag[2]:
            depth += -1 if tag[1] else 1
        if not depth:
            text = TAG.sub(b"", markup[start : tag.start()].replace(b"<br", b" <br"))
            return " ".join(unescape(text.decode(errors="ignore")).split())
    return ""
