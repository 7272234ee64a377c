"""Tell the rows of a program from those of prose and tables."""

import re

# A prompt, a comment, a tag, a brace, a call or an assignment.
_START = re.compile(r"\$ [a-z.]|>>> |// |#[ !a-z]|<[/a-z?]")
_ENDS = ("{", "}", ");")
_CALL = re.compile(r"\((?<=\w\()\w*[).,]")  # a search that starts at a literal is much quicker
_ASSIGNMENT = re.compile(r"=(?<=\w =)=* \S")
MOST_BY_CHANCE = 0.15  # the share of a document's rows that may look like code


def looks_like_code(rows: list[str]) -> bool:
    """The rows have no space at either end."""
    return sum(map(_is_code, rows)) > MOST_BY_CHANCE * len(rows)


def _is_code(row: str) -> bool:
    found = _START.match(row) or _CALL.search(row) or _ASSIGNMENT.search(row)
    return bool(found) or row.endswith(_ENDS)
