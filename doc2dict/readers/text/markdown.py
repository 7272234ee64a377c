"""Code fences and tables drawn with pipes, which typed text has too."""

from __future__ import annotations

import re
from collections.abc import Iterator

from doc2dict.readers.text.lines import Typesetter
from doc2dict.readers.text.rows import Row
from doc2dict.readers.text.tables import read_piped_table

FENCE = re.compile(r"```+[^`]*")
DELIMITER = re.compile(r"\|?(?: *:?-++:? *+(?:\||$))+")


def find_blocks(rows: list[Row]) -> Iterator[tuple[int, int]]:
    """Yield the start and end of each such block."""
    end = 0
    starts = [index for index, row in enumerate(rows) if row.text[0] in "`|+-:"]
    for start in starts:
        row = rows[start]
        if start < end:
            continue
        if FENCE.fullmatch(row.text):
            closers = (i for i in range(start + 1, len(rows)) if _closes(row, rows[i]))
            end = next(closers, len(rows) - 1) + 1
            yield start, end
        elif start > end and _is_delimiter(row, rows[start - 1]):
            end = start
            while end < len(rows) and "|" in rows[end].text and not rows[end].blanks:
                end += 1
            yield start - 1, end
        elif _is_piped(row) and not _is_delimiter(rows[min(start + 1, len(rows) - 1)], row):
            others = (i for i in range(start + 1, len(rows)) if not _is_piped(rows[i], True))
            end = next(others, len(rows))
            if sum(r.text.count("|") > 2 and not r.is_rule for r in rows[start:end]) > 1:
                yield start, end


def _closes(opener: Row, row: Row) -> bool:
    """A fence ends at as many of its own marks, so a longer one may hold a shorter one."""
    mark = opener.text[0]
    length = len(opener.text) - len(opener.text.lstrip(mark))
    return len(row.text) >= length and not row.text.strip(mark)


def _is_delimiter(row: Row, above: Row) -> bool:
    """Tell the row under a table's header. The pipes at either side may be left out."""
    if row.blanks or row is above or above.is_rule or "|" not in row.text or "|" not in above.text:
        return False
    return bool(DELIMITER.fullmatch(row.text))


def _is_piped(row: Row, is_attached: bool = False) -> bool:
    if is_attached and row.blanks:
        return False
    return row.text[0] == row.text[-1] and row.text.startswith(("|", "+-", "+="))


def add_block(rows: list[Row], typesetter: Typesetter) -> None:
    text = rows[0].text
    if FENCE.fullmatch(text):
        if code := rows[1 : len(rows) - _closes(rows[0], rows[-1])]:
            left = min(row.left for row in code)
            typed = ["\n" * row.blanks + " " * (row.left - left) + row.text for row in code]
            typesetter.add("\n".join(typed).lstrip("\n"), code).hint = "code"
    else:
        rows[1].is_rule = rows[1].is_rule or _is_delimiter(rows[1], rows[0])
        typesetter.add_table(read_piped_table(rows), rows)
