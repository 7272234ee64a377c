"""Find where a line's title would end, if the line opens with one."""

from __future__ import annotations

import re

import cython

from doc2dict.lexicon.dates import MONTH
from doc2dict.lexicon.numbering import DIVISIONS, Number, read_number
from doc2dict.lexicon.sentences import (
    NIL,
    ends_sentence,
    has_letter,
    has_verb,
    is_abbreviation,
    is_bulleted,
    starts_lower,
    title_cased,
    width,
)
from doc2dict.model.lines import Line
from doc2dict.model.runs import Run
from doc2dict.patterns import lazy
from doc2dict.structure.records import Heading
from doc2dict.structure.typography import Typography

LONGEST_TITLE = 250  # characters; some prescribed captions come close
SHORT = 100  # characters: the most for a title that has only its wording to show for it
LONGEST_PLAIN_CAPTION = 200
LONGEST_TYPED_RUN_IN = 60
LONGEST_REMARK = 30
LONGEST_SENTENCE = 900  # a risk factor's heading is a whole sentence, or two
NEVER_TITLES = frozenset(("code", "figure", "footnote", "caption", "navigation", "formula"))

# Openings that announce a remark or fill in a form, however they are set. In lower case,
# since ignoring case makes a pattern several times slower.
NOT_A_TITLE = lazy(
    r"(?:notes?|sources?|warning|caution|tip|hint|important|resolved|whereas|by|name|title"
    r"|next|previous|up|dated?|attn|attention|e-?mail|fax|tel|telephone|phone) ?[:.!]"
    r"|(?:note|warning|caution|danger|tip|hint|important)$"
    r"|proof\b.{0,20}[.:]$|/s/|©|\d+: |% "
    r"|(?:see|the) accompanying notes|see (?:notes?|item|part|page) |the following\b"
    rf"|(?:the |our |your )?board\b.{{0,40}} recommends |{NIL}$"
)
DATE = lazy(
    r"(?:(?:as of|at|(?:for )?(?:the )?(?:\w+ ){0,3}(?:years?|months|quarters?|periods?) ended) )?"
    rf"{MONTH}\.? \d\d?"
    r"(?:,? ?(?:and )?\d{4})*[,:]?$",
    re.IGNORECASE,
)
DIGIT = lazy(r"\d")
OPENING_QUOTES = '“"„«'
CLOSING_QUOTES = tuple('”"“»')
SEPARATORS = " .:-–—|)"


def read_titles(lines: list[Line], typography: Typography) -> list[Heading]:
    """Return every line that is short, or opens with emphasis or a number, as a possible title."""
    found: list[Heading] = []
    at: cython.Py_ssize_t
    for at in range(len(lines)):
        line = lines[at]
        if line.role or not line.runs:
            continue
        opening: Run = line.runs[0]
        cut: cython.Py_ssize_t = 0
        if line.declared_level or not (opening.style.script or is_bulleted(line.text)):
            number = read_number(line.text)
            if line.hint in NEVER_TITLES and not outweighs_hint(line, number):
                line.rule = line.rule or "other_role"
                continue
            cut = title_end(line, number, typography)
        elif at + 1 < len(lines) and is_marked_title(line, lines[at + 1]):
            number, cut = None, len(line.text)
        if cut:
            found.append(Heading(at, line, cut, typography.look_of(line, cut, number), number))
        elif opening.style.bold and not line.rule:
            line.rule = "stressed_text"
    return found


@cython.cfunc
def is_marked_title(line: Line, after: Line) -> cython.bint:
    """On a designed page, a dot or an arrow may stand before a bold title over plain text."""
    if line.box is None or line.hint or line.rows > 2 or len(after.text) < SHORT:
        return False
    last: Run = line.runs[-1]
    text: Run = after.runs[0]
    if not last.style.bold or text.style.bold or len(last.text) < len(line.text) - 3:
        return False
    return is_bulleted(line.text) and not (is_bulleted(after.text) or ends_sentence(line.text))


@cython.cfunc
def outweighs_hint(line: Line, number: Number | None) -> cython.bint:
    """A page's layout only suggests that a line is a note or a label; a bold "3.2" says more."""
    if line.declared_level:
        return True
    if number is None or line.box is None or line.hint == "code":
        return False
    opening: Run = line.runs[0]
    return opening.style.bold and (len(number.parts) > 1 or number.kind in DIVISIONS)


@cython.cfunc
def title_end(line: Line, number: Number | None, typography: Typography) -> cython.Py_ssize_t:
    text = line.text
    length: cython.Py_ssize_t = len(text)
    if line.declared_level and length <= LONGEST_TITLE:
        return length
    label_end: cython.Py_ssize_t = 0 if number is None else number.end
    end = typography.emphasis_end(line, label_end)
    if end == length and length <= LONGEST_SENTENCE:
        return length
    if label_end + 1 < end <= LONGEST_SENTENCE and has_letter(text[label_end:end]):
        if text[0] in OPENING_QUOTES and text.startswith(CLOSING_QUOTES, end):
            return 0  # a defined term
        stop: cython.Py_ssize_t = caption_stop(text[:end], label_end + 1)
        if stop and text[stop - 1] == "." and starts_lower(text[end : end + 20].lstrip()):
            return stop  # the sentence after the title opens with a stressed word
        if text.startswith((" - ", " – ", " — ", " -- "), end):
            end += 1
        while end < length and text[end] in ".:-–—":
            end += 1
        if length <= SHORT and changes_script(text, end):
            return length
        # A bracketed remark, such as "(Unaudited)", belongs to the title before it.
        if length - end < LONGEST_REMARK and text[length - 1] in ")]":
            return length if text[end:].lstrip()[:1] in "([" else end
        return end
    if number is not None:
        return plain_title_end(text, label_end)
    if typography.typed and (end := typed_title_end(text)):
        return end
    return length if length <= LONGEST_TITLE else 0


@cython.cfunc
def changes_script(text: str, at: cython.Py_ssize_t) -> cython.bint:
    """The font that stands in for another script often has no bold, yet the title goes on in it."""
    rest = text[at:].lstrip()
    return (
        text[at - 1].isascii()
        and text[at - 1].isalnum()
        and width(rest[:1]) > 1
        and not ends_sentence(rest)
    )


@cython.cfunc
def typed_title_end(text: str) -> cython.Py_ssize_t:
    """Return the end of a run-in title where there is no emphasis to mark one, or 0."""
    stop: cython.Py_ssize_t = caption_stop(text[:LONGEST_TYPED_RUN_IN], 0)
    if not stop or text[stop - 1] != "." or not (text[0].isupper() and text[stop + 1].isupper()):
        return 0
    words = text[:stop]
    if words.partition(" ")[0].lower() in DIVISIONS or DIGIT.search(words):
        return 0  # a label, however oddly written
    return stop if title_cased(words) and not has_verb(words) else 0


def plain_title_end(text: str, label_end: cython.Py_ssize_t) -> cython.Py_ssize_t:
    """Return the end of the caption after a label, or of the label if a sentence follows it."""
    start: cython.Py_ssize_t = label_end
    while start < len(text) and text[start] in SEPARATORS:
        start += 1
    stop = 0 if starts_lower(text[start : start + 20]) else caption_stop(text, start)
    if stop and title_cased(text[start:stop]):
        # "Directors: Election of Directors" is one caption.
        goes_on = text[stop - 1] != "." and len(text) <= LONGEST_TITLE and title_cased(text[stop:])
        if not goes_on:
            return stop
    return len(text) if len(text) <= LONGEST_TITLE else label_end


@cython.cfunc
def caption_stop(text: str, start: cython.Py_ssize_t) -> cython.Py_ssize_t:
    """Return the place after the first colon, dash or true full stop within the text, or 0."""
    word: cython.Py_ssize_t = start
    at: cython.Py_ssize_t
    for at in range(start, min(len(text) - 1, start + LONGEST_PLAIN_CAPTION)):
        char: cython.Py_UCS4 = text[at]
        if char == " ":
            word = at + 1
            continue
        dash: cython.bint = char == "—" or (char == "-" and text[at - 1] == "-")
        stop: cython.bint = char in ".:" and text[at + 1] == " "
        if dash or (stop and (char == ":" or not is_abbreviation(text[word:at]))):
            return at + 1
    return 0


def is_remark(text: str) -> cython.bint:
    """Tell a date, a form's field or a stock phrase, which no style makes a title."""
    if NOT_A_TITLE.match(text[:SHORT].lower()):
        return True
    last: cython.Py_UCS4 = text[len(text) - 1]
    return (last.isdigit() or last in ",:") and DATE.match(text) is not None
