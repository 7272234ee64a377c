"""Cut a row into the pieces that could be cells."""

from __future__ import annotations

import re

import cython

from doc2dict.lexicon.amounts import FIGURE, read_amount

NOT_ABBREVIATION = r"(?<![A-Z]\.[A-Z]\.)(?<! Inc\.)(?<! Ltd\.)(?<! Corp\.)(?<! Co\.)"
LEADER = re.compile(
    rf"\.{NOT_ABBREVIATION}(?:\.{{3,}}|\.+(?=  |$| ?[$(\d])|(?: {{1,2}}\.(?!\d)){{2,}})"
)
NOTES = r"(?: ?\(\w{1,2}\)|\*){0,4}"  # the marks of footnotes
YEAR = re.compile(rf"(?:19|20)\d\d{NOTES}")
# Wide tables leave a single space between figures. "(1)" is rather a footnote's mark.
CROWDED = re.compile(rf"({FIGURE}|--) (?!\(\d\)(?: |$))(?=(?:{FIGURE}|--|\$)(?: |$))")
SIGN_APART = re.compile(r"(?<=[$£€¥(]) (?=[-\d(.])| (?=[%)]$)")
OPENERS = frozenset({"$", "£", "€", "¥", "(", "$(", "($", "$ ("})


@cython.no_gc
@cython.cclass
class Chunk:
    __slots__ = ("text", "left", "right", "is_amount")

    def __init__(self, text: str, left: int, right: int) -> None:
        self.text = text
        self.left = left
        self.right = right
        self.is_amount = _is_amount(text)


@cython.cfunc
def _is_amount(text: str) -> cython.bint:
    if text[0].isalpha() or (text.startswith(("19", "20")) and YEAR.fullmatch(text)):
        return False
    char: cython.Py_UCS4
    for char in text:  # most are digits and commas alone, which spares the pattern
        if char not in "0123456789,":
            break
    else:
        return text[0] != ","
    amount = read_amount(text)
    if amount is None or " " in amount.digits or amount.digits.count(".") > 1:
        return False  # typed columns do not group by spaces, and "2.1.3" numbers a clause
    return amount.signs.unit == "x" or not amount.signs.unit[:1].isalpha()


def is_stroke(chunk: Chunk) -> bool:
    """Is it an underline among words? A shorter dash stands for nothing in a column of figures."""
    return len(chunk.text) > 3 and not chunk.text.strip("-=_")


def cut_chunks(text: str, indent: int) -> list[Chunk]:
    """Split at dot leaders and at two or more spaces, but keep each sign with its amount."""
    if "." in text and (".." in text or ". ." in text or ".  ." in text):
        text = LEADER.sub(lambda dots: " " * len(dots[0]), text)
    chunks: list[Chunk] = []
    end: cython.Py_ssize_t = 0
    while True:
        start: cython.Py_ssize_t = end
        while start < len(text) and text[start] == " ":
            start += 1
        if start >= len(text):
            return chunks
        end = text.find("  ", start)
        end = len(text) if end < 0 else end
        phrase: str = text[start:end].rstrip()
        left: cython.Py_ssize_t = indent + start
        start = 0
        while " " in phrase and not phrase[start].isalpha():
            if phrase.startswith("$ ", start):
                _add(chunks, "$", left + start)
                start += 2
            elif crowded := CROWDED.match(phrase, start):
                _add(chunks, crowded[1], left + start)
                start = crowded.end()
            else:
                break
        _add(chunks, phrase[start:], left + start)


@cython.cfunc
def _add(chunks: list[Chunk], text: str, left: cython.Py_ssize_t) -> None:
    right: cython.Py_ssize_t = left + len(text)
    if chunks:
        before: Chunk = chunks[-1]
        opens: cython.bint = before.text in OPENERS and (text[0] in "0123456789.(-–—")
        closes: cython.bint = before.is_amount and text in ("%", ")", ")%", "%)")
        if opens or closes:
            chunks.pop()
            text, left = before.text + text, before.left
    if " " in text and not text[0].isalpha() and _is_amount(SIGN_APART.sub("", text)):
        text = SIGN_APART.sub("", text)
    chunks.append(Chunk(text, left, right))
