"""The Markdown that plain text is often written in: headings, code fences and pipe tables."""

from __future__ import annotations

import re
from collections.abc import Iterator

from doc2dict.readers.text.lines import Typesetter
from doc2dict.readers.text.rows import Row
from doc2dict.readers.text.tables import read_piped_table

HEADING = re.compile(r"#{1,6} (?!of\b)(?= *[^\s#])")  # "# of shares" heads a column
FENCE = re.compile(r"(```+)[^`]*|(~~~+)[^~]*")
DELIMITER = re.compile(r"\|?(?: *:?-++:? *+(?:\||$))+")
UNDERLINE = re.compile(r"={3,}|-{3,}")


def find_blocks(rows: list[Row], has_headings: bool) -> Iterator[tuple[int, int]]:
    """Yield the start and end of each block in Markdown's notation."""
    end = 0
    is_markdown = False  # underlines alone prove nothing: typists used them at any level
    starts = [index for index, row in enumerate(rows) if row.text[0] in "#`~|+=-:"]
    if has_headings:
        is_markdown = any(_is_heading(rows[index]) for index in starts)
    for start in starts:
        row = rows[start]
        if start < end:
            continue
        if FENCE.fullmatch(row.text) and (row.text[0] == "`" or (is_markdown and row.blanks)):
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
        elif is_markdown and _is_heading(row):
            end = start + 1
            yield start, end
        elif is_markdown and start > end and _is_underline(row, rows[start - 1], start == 1):
            end = start + 1
            yield start - 1, end


def _closes(opener: Row, row: Row) -> bool:
    """A fence ends at as many of its own marks, so a longer one may hold a shorter one."""
    mark = opener.text[0]
    length = len(opener.text) - len(opener.text.lstrip(mark))
    return len(row.text) >= length and not row.text.strip(mark)


def _is_heading(row: Row) -> bool:
    return not row.left and not row.table and bool(HEADING.match(row.text))


def _is_underline(row: Row, above: Row, is_first: bool) -> bool:
    is_alone = (is_first or above.blanks > 0) and not above.is_rule and not row.blanks
    return is_alone and bool(UNDERLINE.fullmatch(row.text))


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
    elif _is_piped(rows[0]) or (len(rows) > 1 and _is_delimiter(rows[1], rows[0])):
        rows[1].is_rule = rows[1].is_rule or _is_delimiter(rows[1], rows[0])
        typesetter.add_table(read_piped_table(rows), rows)
    elif len(rows) == 2:
        level = 1 if rows[1].text[0] == "=" else 2
        typesetter.add(" ".join(text.split()), rows[:1]).declared_level = level
    else:
        marks, _, title = text.partition(" ")
        if title.rstrip("#").endswith(" "):
            title = title.rstrip("#")
        typesetter.add(" ".join(title.split()), rows).declared_level = len(marks)
