"""Tell CSV and its like from prose that has commas, and find the separator."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Iterator
from functools import partial
from itertools import islice

from doc2dict.limits import MAX_DOCUMENT_BYTES

SEPARATORS = "\t;|,"  # if two fit equally, the first: "1,5;2,5" has decimal commas
DECLARED = re.compile(r'"?sep=(.)"?(?:\r\n?|\n)')  # Excel's way
SAMPLE = 8192  # characters
SAMPLE_ROWS = 60
MOST_TITLE_ROWS = 8
# A separator as prose and typed tables use it: before a space, or between thousands.
IN_PROSE = re.compile(r"[,;] |\d,\d{3}(?!\d)")
MARKDOWN = r"(?m)^[-:+ ]*-[-:+ ]*\|[-:+| ]*$|^```"  # the rule under a table's header, or a fence
TYPED = re.compile(
    r"(?m)\S {3,}\S|^[-=+|: ]{5,}$|^\t+\S[^\t]*$|^\|.*\|$"
    r"|^(?:\(?\w{1,3}[.):]|[•*-]|[\w ]+:)\t[^\t]*$"  # an item of a list, or a field of a memo
    r"|\)[,;]$|^#define"  # a line of a program
)
NAME = re.compile(r"[^\W\d][\w.()/%#-]*(?: [\w.()/%#-]+){0,3} *")  # of a column


def separator_of(text: str) -> str:
    """Return the character that parts the fields, or "" if the text is no table."""
    if declared := DECLARED.match(text):
        return declared[1]
    head = text[:SAMPLE]
    if head.lstrip().startswith(("{", "[")):  # JSON
        return ""
    is_cut = len(text) > SAMPLE // 4  # a sample of bytes may have that few characters
    fits = {mark: _fit(head, mark, is_cut) for mark in SEPARATORS if mark in head}
    best = max(fits, key=fits.__getitem__, default="")
    return best if best and fits[best] >= 0.7 else ""


def _fit(head: str, mark: str, is_cut: bool) -> float:
    """Return the share of the records that have the usual number of fields."""
    try:
        rows = [row for row in islice(records(head, mark), SAMPLE_ROWS) if "".join(row).strip()]
    except csv.Error:
        return 0.0
    whole = rows[:-1] if is_cut else rows
    if _has_names(rows, whole):
        return 1.0
    rows = whole if len(rows) > 2 else rows
    widths = Counter(len(row) for row in rows if len(row) > 1)
    width = max(widths, key=lambda width: (widths[width], width), default=0)
    start = next((index for index, row in enumerate(rows) if len(row) >= width), 0)
    end = max((index + 1 for index, row in enumerate(rows) if len(row) > 1), default=0)
    body = rows[start:end]
    apart = len(rows) - len(body)  # titles and notes
    if len(body) < 2 or start > MOST_TITLE_ROWS or apart > max(len(body), 2):
        return 0.0
    if apart and mark == "\t" and len(body) < MOST_TITLE_ROWS and head.count("\n\n") > 1:
        return 0.0  # a table amid prose, which the reader of text finds
    if 2 * sum(len(list(filter(None, row))) > 1 for row in body) <= len(body):
        return 0.0
    if mark in ",;" and _is_prose(body, mark, widths[width] == len(body) and width > 2):
        return 0.0
    typed = sum(TYPED.search(mark.join(row)) is not None for row in body)
    if 3 * typed >= len(body) or re.search(MARKDOWN, head):  # last, as the slowest tests
        return 0.0
    # Some programs leave out a record's last fields where they are empty.
    return sum(1 if len(row) == width else 0.5 * (1 < len(row) < width) for row in body) / len(body)


def _has_names(rows: list[list[str]], whole: list[list[str]]) -> bool:
    """Under a row of plain names, records of that width are a table whatever they hold."""
    names = rows[0][:SAMPLE_ROWS] if rows else []
    is_enough = len(names) == SAMPLE_ROWS or (len(names) > 1 and len(rows) > 1)
    return is_enough and all(map(NAME.fullmatch, names)) and len(set(map(len, whole))) < 2


def _is_prose(rows: list[list[str]], mark: str, is_even: bool) -> bool:
    spaced = sum(field.startswith(" ") for row in rows for field in row[1:])
    if 2 * spaced > sum(len(row) - 1 for row in rows):
        return not is_even or len(rows) < 3 or any(len(name.split()) > 3 for name in rows[0])
    header = mark.join(rows[0])
    return len(IN_PROSE.findall(header)) == len(rows[0]) - 1


def records(text: str, mark: str) -> Iterator[list[str]]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_DOCUMENT_BYTES))
    read = partial(csv.reader, delimiter=mark, skipinitialspace=f'{mark} "' in text[:SAMPLE])
    try:
        if mark == "\t" and '"' in text:
            deque(read(io.StringIO(text, newline=""), strict=True), maxlen=0)
    except csv.Error:  # many programs quote nothing in TSV, so a field may open with a quote
        return read(io.StringIO(text, newline=""), quoting=csv.QUOTE_NONE)
    return read(io.StringIO(text, newline=""))
