"""Cut plain text into printed rows, less EDGAR's tags, and rows into pieces that may be cells."""

from __future__ import annotations

import re
from functools import lru_cache

import cython

from doc2dict.lexicon import dates
from doc2dict.lexicon.amounts import FIGURE, SIGN_APART, read_amount
from doc2dict.lexicon.sentences import NIL_ANSWER
from doc2dict.readers.text.wording import label_end, marker_end

RULE_STROKE = re.compile(r"[-=_~─═]{3}|\*{5}|==|^-- +--")
TAG = re.compile(r"(</?(?:PAGE|TABLE|CAPTION|S|C|FN|R|LEGEND)>)", re.IGNORECASE)
FOOTNOTE_TAG = re.compile(r"<(F\d\d?)>")
FIELD_TAG = re.compile(r"^( *)<([A-Z][A-Z0-9&-]+)>")  # in a financial data schedule
LETTER_SPACED = re.compile(r"[A-Z](?: [A-Z]){3}(?: {1,4}[A-Z])*")  # as in "P A R T"
OVERSTRIKE = re.compile(r".\x08")
INVISIBLE = re.compile(r"\x1b\[[\d;]*[A-Za-z]|[\x00-\x08\x0e-\x1b\x7f\ufeff\xad]")  # colours too

# Rows that all have tabs, between blank ones. It opens with a text, which is quickly sought.
TABBED = re.compile(r"\n\n([^\t\n]*+\t.*+(?>(?:\n[^\t\n]*+\t.*+)+))(?=\n\n|\n?\Z)")
TAB = 8
WIDEST_TABBED = 2000  # characters

NOT_ABBREVIATION = r"(?<![A-Z]\.[A-Z]\.)(?<! Inc\.)(?<! Ltd\.)(?<! Corp\.)(?<! Co\.)"
LEADER = re.compile(
    rf"\.{NOT_ABBREVIATION}(?:\.{{3,}}|\.+(?=  |$| ?[$(\d])|(?: {{1,2}}\.(?!\d)){{2,}})"
)
NOTES = r"(?: ?\(\w{1,2}\)|\*){0,4}"  # the marks of footnotes
YEAR = re.compile(rf"{dates.YEAR}{NOTES}")
# Wide tables leave a single space between figures. "(1)" is rather a footnote's mark.
CROWDED = re.compile(rf"({FIGURE}|--) (?!\(\d\)(?: |$))(?=(?:{FIGURE}|--|\$)(?: |$))")
ODD: bytes = cython.declare(
    bytes, bytes([not " " <= chr(n) <= "~" or chr(n) == "<" for n in range(128)])
)
OPENERS = frozenset({"$", "£", "€", "¥", "(", "$(", "($", "$ ("})


@cython.no_gc
@cython.cclass
class Chunk:
    """A piece of a row. A stroke is an underline; a shorter dash stands in for an amount."""

    __slots__ = ("text", "left", "right", "is_amount", "is_stroke")

    def __init__(self, text: str, left: int, right: int) -> None:
        self.text = text
        self.left = left
        self.right = right
        self.is_stroke = text[0] in "-=_" and len(text) > 3 and not text.strip("-=_")
        self.is_amount = not self.is_stroke and _is_amount(text)


@cython.no_gc
@cython.cclass
class Row:
    """A row that is not blank. It fills the character columns from `left` up to `right`."""

    __slots__ = (
        "text",
        "left",
        "right",
        "blanks",
        "page",
        "gap",
        "label",
        "has_dots",
        "is_odd",
        "is_rule",
        "table",
        "opens_body",
        "_chunks",
        "_marker",
    )

    def __init__(self, text: str, left: cython.Py_ssize_t) -> None:
        self.text = text
        self.left = left
        self.right = self.left + len(text)
        self.blanks = 0  # how many blank rows are above it
        self.page = 0
        self.gap = 0  # the most spaces together
        self.is_odd = not text.isascii()  # it may have a tag, or a character that does not print
        _survey(self)
        self.has_dots = _has_dots(text)
        self.label = label_end(text)
        self.is_rule = _is_rule(text)
        self.table = 0  # which <TABLE> it is in, from 1
        self.opens_body = False  # it is the first row after <S>
        self._chunks: list[Chunk] | None = None
        self._marker = -1

    def marker(self) -> cython.Py_ssize_t:
        if self._marker < 0:
            self._marker = marker_end(self.text)
        return self._marker

    def chunks(self) -> list[Chunk]:
        """Split at dot leaders and at two or more spaces, but keep each sign with its amount."""
        if self._chunks is None:
            text = LEADER.sub(_blank_out, self.text) if self.has_dots else self.text
            self._chunks = _cut_chunks(text, self.left)
        return self._chunks


@cython.cfunc
def _bytes_of(text: str) -> bytes:
    """Return a byte for each character. Compiled, these are read several times as fast."""
    return text.encode("ascii", "replace")


@cython.cfunc
def _survey(row: Row) -> None:
    odd: cython.p_char = ODD
    odds: cython.int = 0
    widest: cython.Py_ssize_t = 0
    spaces: cython.Py_ssize_t = 0
    byte: cython.int
    for byte in _bytes_of(row.text):
        spaces = (spaces + 1) * (byte == ord(" "))  # quicker than a branch at each word
        widest = max(widest, spaces)
        odds |= odd[byte]
    row.gap = widest
    row.is_odd |= odds != 0


@cython.cfunc
def _has_dots(text: str) -> cython.bint:
    """Do two dots stand together, with two spaces between them at most?"""
    at: cython.Py_ssize_t = text.find(".")
    while at >= 0:
        following: cython.Py_ssize_t = text.find(".", at + 1)
        if 0 < following - at <= 3 and not text[at + 1 : following].strip():
            return True
        at = following
    return False


@cython.cfunc
def _is_rule(text: str) -> cython.bint:
    char: cython.Py_UCS4
    for char in text:
        if char not in "-=_~*+|:─═ ":
            return False
    return RULE_STROKE.search(text) is not None


@cython.cfunc
def _is_amount(text: str) -> cython.bint:
    first: cython.Py_UCS4 = text[0]
    if first.isalpha() or (
        first in "12" and text.startswith(("19", "20")) and YEAR.fullmatch(text)
    ):
        return False
    digits: cython.int = 0
    points: cython.int = 0
    char: cython.Py_UCS4 = first
    for char in text:  # most are plain enough to spare the pattern
        if char not in "0123456789,.$()%":
            break
        digits += char >= "0"
        points += char == "."
    else:
        return digits > 0 and points < 2 and first not in ",)%" and char not in ",.$("
    return bool(_reads_as_amount(text))


@lru_cache(maxsize=64)  # most are a few dashes and signs
def _reads_as_amount(text: str) -> bool:
    amount = read_amount(text)
    if amount is None or " " in amount.digits or amount.digits.count(".") > 1:
        return False  # typed columns do not group by spaces, and "2.1.3" numbers a clause
    return amount.signs.unit == "x" or not amount.signs.unit[:1].isalpha()


@cython.cfunc
def _cut_chunks(text: str, indent: cython.Py_ssize_t) -> list[Chunk]:
    chunks: list[Chunk] = []
    data = _bytes_of(text) + b"  "  # so that the last chunk ends as the others do
    chars: cython.p_char = data
    length: cython.Py_ssize_t = len(text)
    end: cython.Py_ssize_t = 0
    while True:
        start: cython.Py_ssize_t = end
        while start < length and chars[start] == ord(" "):
            start += 1
        if start == length:
            return chunks
        spaced: cython.bint = False
        end = start
        while chars[end] != ord(" ") or chars[end + 1] != ord(" "):
            spaced |= chars[end] == ord(" ")
            end += 1
        while spaced and not text[start].isalpha():
            if text.startswith("$ ", start, end):
                _add(chunks, "$", indent + start)
                start += 2
            elif text.find(" ", start, end) > 0 and (crowded := CROWDED.match(text, start, end)):
                _add(chunks, crowded[1], indent + start)
                start = crowded.end()
            else:
                break
        _add(chunks, text[start:end], indent + start)


@cython.cfunc
def _add(chunks: list[Chunk], text: str, left: cython.Py_ssize_t) -> None:
    right: cython.Py_ssize_t = left + len(text)
    if chunks:
        before: Chunk = chunks[-1]
        opens: cython.bint = len(before.text) <= 3 and before.text in OPENERS
        closes: cython.bint = len(text) <= 2 and before.is_amount and text in ("%", ")", ")%", "%)")
        if closes or (opens and text[0] in "0123456789.(-–—"):
            chunks.pop()
            text, left = before.text + text, before.left
    is_signed: cython.bint = text[0] in "$(" or text[0] > "~" or text[-1] in "%)"
    if is_signed and not text[0].isalpha() and " " in text:
        closed: str = SIGN_APART.sub("", text)
        text = closed if _is_amount(closed) else text
    chunks.append(Chunk(text, left, right))


@cython.final
@cython.cclass
class Cutter:
    rows: list[Row]
    page: cython.int
    blanks: cython.int
    tables: cython.int
    in_table: cython.bint
    opens_body: cython.bint
    has_code: cython.bint  # so it is no filing, and what looks like EDGAR's tags is text

    def __init__(self, page: int, has_code: bool) -> None:
        self.has_code = has_code
        self.rows = []
        self.page = page
        self.blanks = self.tables = 0
        self.in_table = self.opens_body = False

    @cython.cfunc
    def add(self, printed: str) -> None:
        row = _row_of(self.unescaped(printed))
        if row is not None and row.is_odd:
            printed = self.unescaped(_printable(printed))
            if "<" in printed and not self.has_code:
                printed = self.take_tags(printed)
                if not printed.strip():
                    return
            row = _row_of(printed)
        if row is None:
            self.blanks += 1
            return
        text: str = row.text
        if len(text) > 5 and text[1] == text[3] == " " and LETTER_SPACED.fullmatch(text):
            closed: str = " ".join([word.replace(" ", "") for word in text.split("  ") if word])
            row = Row(closed, row.left + (len(text) - len(closed)) // 2)
        if row.label:
            heading, gap, answer = row.text.replace("...", "   ").rpartition("   ")
            if gap and NIL_ANSWER.fullmatch(answer.lstrip(". ")):
                self.append(Row(heading.rstrip(), row.left))  # or a run of them would be a table
                row = Row(answer.lstrip(". "), row.left)
        self.append(row)

    @cython.cfunc
    def unescaped(self, printed: str) -> str:
        """EDGAR's mail format escapes a leading dash."""
        is_escaped = len(printed) > 2 and printed[0] == "-" and printed.startswith("- -")
        return printed[2:] if is_escaped and not self.has_code else printed

    @cython.cfunc
    def append(self, row: Row) -> None:
        row.blanks, row.page = self.blanks, self.page
        if self.in_table:
            row.table = self.tables
            row.opens_body = self.opens_body
        self.rows.append(row)
        self.blanks = 0
        self.opens_body = False

    @cython.cfunc
    def take_tags(self, printed: str) -> str:
        if "<F" in printed:
            printed = FOOTNOTE_TAG.sub(r"(\1)", printed)
        parts: list[str] = TAG.split(printed)  # the tags are every second one
        if len(parts) == 1 or (parts[0].strip() and not self.in_table):
            if not printed.rstrip().endswith("<PAGE>"):
                return FIELD_TAG.sub(r"\1\2  ", printed) if self.in_table else printed
            self.add(printed.replace("<PAGE>", " "))
            parts = ["", "<PAGE>"]
        at: cython.Py_ssize_t
        for at in range(1, len(parts), 2):
            tag: str = parts[at].upper()
            parts[at] = " " * len(tag)
            if tag == "<PAGE>":
                self.turn_page()
            elif tag == "<TABLE>" or tag == "</TABLE>" or tag == "<FN>":
                self.in_table = tag == "<TABLE>"
                self.tables += 1
                self.blanks = max(self.blanks, 1)
            elif tag == "<S>":
                self.opens_body = True
        return "".join(parts)

    @cython.cfunc
    def turn_page(self) -> None:
        if self.rows and self.rows[-1].page == self.page:  # else the page is still blank
            self.page += 1
        self.blanks = 0


@cython.cfunc
def _printable(printed: str) -> str:
    spread: str = printed.expandtabs()
    if spread.isprintable():
        return spread
    return re.sub(r"\s", " ", INVISIBLE.sub("", printed).expandtabs())


@cython.cfunc
def _row_of(printed: str) -> Row | None:
    left: cython.Py_ssize_t = 0
    right: cython.Py_ssize_t = len(printed)
    char: cython.Py_UCS4
    for char in printed:
        if char != " ":
            break
        left += 1
    if left == right:
        return None
    while printed[right - 1] == " ":
        right -= 1
    return Row(printed[left:right], left)


def _blank_out(match: re.Match[str]) -> str:
    return " " * len(match[0])


def _align_tabs(block: re.Match[str]) -> str:
    """Where each row has as many tabs, they part its cells, however long those are."""
    rows = [line.split("\t") for line in block[1].split("\n")]
    if len({len(row) for row in rows}) > 1:
        return block[0]
    widths = [(max(map(len, column)) + 1) // TAB * TAB + TAB for column in zip(*rows, strict=True)]
    if sum(widths) > WIDEST_TABBED:
        return block[0]
    return "\n\n" + "\n".join(["".join(map(str.ljust, row, widths)) for row in rows])


def cut_rows(text: str, page: int) -> list[Row]:
    """Return the rows of a text that starts on this page."""
    if "\x08" in text:
        text = OVERSTRIKE.sub("", text)
    cutter: Cutter = Cutter(page, "`" in text and "\n```" in text)
    printed: str
    if "\r" in text:
        text = text.replace("\r\r\n", "\n")
    if "\t" in text:
        text = "\n\n" + text.replace("\r\n", "\n").replace("\r", "\n")
        text = TABBED.sub(_align_tabs, text)[2:]
    for number, sheet in enumerate(text.split("\f") if "\f" in text else [text]):
        if number:
            cutter.turn_page()
        for printed in sheet.splitlines():
            cutter.add(printed)
    return cutter.rows
