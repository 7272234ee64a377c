"""Keep those of a PDF's title, author, date and language that a person meant."""

from __future__ import annotations

import datetime
import re

# What programs and templates write when nobody has filled in the field.
_PLACEHOLDER = re.compile(
    r"(?i)[(\[<]?(?:untitled|no title|unknown|unspecified|anonymous|none|null|n/a|default|title"
    r"|author|(?:(?:windows|microsoft office|valued \w+) )?(?:user|customer)|admin(?:istrator)?"
    r"|owner|print|slide|layout|book|sheet|(?:untitled |word )?document|presentation"
    r"|powerpoint presentation|python-\w+|openpyxl)[ _-]?\d*[)\]>]?"
)
_FILE_NAME = re.compile(
    r"(?i)^microsoft \w+ - |^(?:[a-z]:\\|/|\\\\|about:|\w+://)"
    r"|\.(?:docx?|xlsx?|pptx?|pdf|indd|qx[dp]|rtf|txt|html?|tex|dvi|e?ps|od[tsp]|ai|cdr|fm|pmd)$"
    r"|^[^ ]*_[^ ]*$"
)
_DATE = re.compile(r"(?:D:)?(\d{4})-?(\d\d)-?(\d\d)")
_LANGUAGE = re.compile(r"(?i)(?!und\b|zxx\b)[a-z]{2,3}(?:-[a-z\d]{2,8})*")


def real_entries(description: dict[str, str]) -> dict[str, str]:
    stated = {key: " ".join(text.replace("\0", "").split()) for key, text in description.items()}
    entries = {
        "title": _name(stated["title"]),
        "author": _name(stated["author"]),
        "date": _day(stated["date"]),
        "language": stated["language"] if _LANGUAGE.fullmatch(stated["language"]) else "",
    }
    return {key: text for key, text in entries.items() if text}


def _name(text: str) -> str:
    made_up = _PLACEHOLDER.fullmatch(text) or _FILE_NAME.search(text)
    return text if not made_up and any(map(str.isalpha, text)) else ""


def _day(text: str) -> str:
    found = _DATE.match(text)
    try:
        return datetime.date(*map(int, found.groups())).isoformat() if found else ""
    except ValueError:
        return ""
