"""Judge by its own style and wording whether a title that no mapping names may be a heading."""

from __future__ import annotations

import re

import cython

from doc2dict.lexicon.numbering import DIVISIONS, Number, read_number
from doc2dict.lexicon.sentences import (
    count_letters,
    dangles,
    ends_sentence,
    final_mark,
    has_letter,
    has_verb,
    is_letter,
    is_statement,
    starts_lower,
    title_cased,
    width,
)
from doc2dict.model.lines import Line
from doc2dict.model.runs import Run
from doc2dict.structure.captions import is_caption, is_units
from doc2dict.structure.contents import Contents, title_key
from doc2dict.structure.headings.titles import SHORT, is_remark
from doc2dict.structure.records import Heading
from doc2dict.structure.typography import PARAGRAPH, Typography

LONGEST_RUN_IN = 120
LONGEST_LONE_TITLE = 70
FEWEST_WORDS = 6  # in a sentence; fewer are a title, even with a stop
# Characters by which digits and signs may outnumber the letters of a title, and of one word.
NUMBER_ALLOWANCE = 12
CODE_ALLOWANCE = 5
SHORTEST_REST = 30  # characters after a run-in title; fewer are the value of a form's field
SMALLEST = 0.78  # of the body size; below it, even bold type is a label
FEWEST_STRONG = 5  # headings in heavy or large type that show how a document sets them

DECLARED = "declared_heading"
Numbers = dict[tuple[int, ...], bool]  # those that open a title, and whether it is emphatic

WORD = re.compile(r"[^\W\d]{3}|[^\W\d\x00-\u2e7f]")
LEAD_IN = re.compile(r"\b(?:follow\w*|below|is|are|was|were|includes?|has|have|will|may|you|we)\b")
PERIOD = re.compile(
    r"(?:19|20)\d\d$|(?:\w+ ){0,3}(?:years?|months|quarters?) ended ", re.IGNORECASE
)
DATELINE = re.compile(r"[,–—-] ?[A-Z][a-z]{2,8}\.? \d{1,2}, \d{4}\W*$")  # "DAYTON, Feb. 3, 2024 -"
ODDITY = re.compile(r"://|@\w|\[ ?[xX]? ?\]|__|: \d[\d,.%]*$")


def judge_titles(
    titles: list[Heading], lines: list[Line], contents: Contents, typography: Typography
) -> list[Heading]:
    """Return the titles that some rule accepts, each with that rule's name."""
    numbers = {t.number.parts: t.look.emphatic for t in titles if t.number is not None}
    found: list[Heading] = []
    for title in titles:
        if not title.line.role:
            title.rule = verdict(title, lines, numbers, typography.typed)
            if not title.rule and contents.titles and is_listed(title, contents, typography):
                title.rule = "listed_heading"
            if title.rule and (title.rule == DECLARED or not is_barred(title, typography)):
                found.append(title)
            elif names_period(title, lines):
                title.rule, title.childless = "styled_heading", title.title.isdigit()
                found.append(title)
    # A document that sets its headings in heavy or large type leaves none to mere wording.
    strong = [t for t in found if t.rule != "run_in_heading" and (t.look.bold or t.look.large)]
    if len(strong) >= FEWEST_STRONG:
        return [title for title in found if title.rule != "lone_title"]
    return found


@cython.cfunc
def verdict(title: Heading, lines: list[Line], numbers: Numbers, typed: cython.bint) -> str:
    line, look, number = title.line, title.look, title.number
    if line.declared_level and not look.run_in:
        return DECLARED
    if line.list_level and (look.run_in or not (look.emphatic or (look.caps and number))):
        return ""
    caption = title.title if number is None else title.title[number.end :].lstrip(" -–—|")
    outlined: cython.bint = number is not None and (
        number.kind in DIVISIONS or in_outline(number.parts, numbers)
    )
    if look.run_in:
        return run_in(title, caption, outlined or (typed and number is None))
    if look.emphatic:
        return emphatic(title, caption)
    return plain(title, caption, outlined, lines)


@cython.cfunc
def names_period(title: Heading, lines: list[Line]) -> cython.bint:
    """A year or a period usually heads a column, but in emphatic type over prose it is a title."""
    look = title.look
    if not look.emphatic or look.run_in or look.centered or title.index + 1 == len(lines):
        return False
    if not title.title[-1].isdigit() or len(title.title) > SHORT:
        return False
    return len(lines[title.index + 1].text) >= PARAGRAPH and PERIOD.match(title.title) is not None


def in_outline(parts: tuple[int, ...], numbers: Numbers) -> bool:
    """Tell a section's number, which has its family around it, from an exhibit's or an amount."""
    if len(parts) == 1:
        # Beside an emphatic "2.1", a plain "2." is the item of a list.
        return numbers.get((*parts, 1)) is False and (*parts, 2) in numbers and has_start(numbers)
    neighbours = (*parts[:-1], parts[-1] - 1), (*parts[:-1], parts[-1] + 1), parts[:-1]
    return not numbers.keys().isdisjoint(neighbours) and has_start(numbers)


def has_start(numbers: Numbers) -> bool:
    return (1, 1) in numbers or ((2, 1) in numbers and (2, 2) in numbers and (1,) in numbers)


@cython.cfunc
def is_listed(title: Heading, contents: Contents, typography: Typography) -> cython.bint:
    look = title.look
    if look.run_in or len(title.title) > 2 * SHORT or starts_lower(title.title):
        return False
    set_apart = look.emphatic or title.number is not None or title.line.gap > look.size
    return (
        set_apart
        and not typography.is_small(title.line.runs[0].style)
        and title_key(title.title) in contents.titles
    )


@cython.cfunc
def is_barred(title: Heading, typography: Typography) -> cython.bint:
    text = title.title
    if is_out_of_place(title, typography):
        return True
    others: cython.Py_ssize_t = 0
    odd: cython.bint = False
    char: cython.Py_UCS4
    for char in text:
        if not is_letter(char):
            others += 1
            odd = odd or char not in " ,'’-()&"
    if others * 2 > len(text) + (NUMBER_ALLOWANCE if " " in text else CODE_ALLOWANCE):
        return True  # a row of figures, or a serial number
    return is_remark(text) or is_caption(text) or is_units(text) or (odd and has_oddity(text))


@cython.cfunc
def is_out_of_place(title: Heading, typography: Typography) -> cython.bint:
    """Tell type that is too small, a line of code, or a stamp turned up the margin."""
    line = title.line
    opening: Run = line.runs[0]
    if opening.style.mono and not (typography.body.mono or title.look.large or title.number):
        return True
    if line.hint != "aside":
        return title.look.size < typography.body.size * SMALLEST
    top, left, bottom, right = line.box or (0, 0, 0, 0)
    return title.look.size < typography.body.size or bottom - top > right - left


@cython.cfunc
def has_oddity(text: str) -> cython.bint:
    """Find what no title contains: a formula's signs, an address, a tick box, a field's value."""
    char: cython.Py_UCS4
    for char in text:
        if char in "=∈∑∫≤≥←⇒⊆∀☐☒{}" or (char in ":@[_" and ODDITY.search(text)):
            return True
    return "www." in text


@cython.cfunc
def run_in(title: Heading, caption: str, may_be_plain: cython.bint) -> str:
    rest = title.line.text[title.cut :].lstrip()
    look = title.look
    if len(caption) < 3 or starts_lower(caption) or caption[0] in "\"“'‘([":
        return ""  # a defined term, or a stressed word
    if starts_lower(rest) or rest[0] in ",;)":
        return ""  # a term with its definition
    if width(rest) < SHORTEST_REST and not is_short_sentence(rest):
        return ""  # a form's field
    if not look.emphatic:
        return "run_in_heading" if may_be_plain and len(caption) < SHORT else ""
    if not (look.bold or look.italic or look.underline or look.caps or look.color):
        return ""
    if "," in caption and DATELINE.search(caption):
        return ""
    stopped: cython.bint = final_mark(caption) in ".:?-–—。："
    if len(caption) > LONGEST_RUN_IN:
        return "sentence_heading" if stopped and (look.bold or look.italic) else ""
    if stopped or (look.bold and rest[0].isupper() and title.line.box is not None):
        return "run_in_heading"
    return ""


@cython.cfunc
def emphatic(title: Heading, caption: str) -> str:
    look = title.look
    large: cython.bint = look.large
    if not caption:
        return "styled_heading" if is_division(title) else ""
    if len(caption) < 2 or not has_letter(caption) or (starts_lower(caption) and not large):
        return ""
    if caption[0] in "([" and caption[len(caption) - 1] in ")]":
        return ""
    if final_mark(caption) in ",;" and not large:
        return ""
    # A large sentence is a headline, but in light type and with a stop it is a standfirst.
    headline = large and len(caption) < 2 * SHORT and (look.bold or final_mark(caption) != ".")
    if is_sentence(caption) and not headline:
        leads_in: cython.bint = final_mark(caption) == ":"
        return "sentence_heading" if (look.bold or look.italic) and not leads_in else ""
    if not look.bold and (caption[0] in '"“«' or not WORD.search(caption)):
        return ""  # a quotation, or a scrap of a formula
    if not (look.bold or look.underline or look.caps or large):
        stated: cython.bint = (
            final_mark(caption) == "." and caption.count(" ") > 1 and not title_cased(caption)
        )
        if stated or width(caption) > SHORT or count_letters(caption) * 3 < len(caption) * 2:
            return ""
    return "styled_heading"


@cython.cfunc
def is_short_sentence(text: str) -> cython.bint:
    return text.endswith(".") and " " in text and is_statement(text)


@cython.cfunc
def is_division(title: Heading) -> cython.bint:
    """Tell whether a bare label opens a section: "Chapter 2", or a centred Roman numeral."""
    kind = "" if title.number is None else title.number.kind
    return kind in DIVISIONS or (title.look.centered and kind in ("I.", "A."))


@cython.cfunc
def is_sentence(text: str) -> cython.bint:
    if width(text) > 2 * SHORT or final_mark(text) == "。":
        return True
    if final_mark(text) == ":":
        return LEAD_IN.search(text) is not None and not title_cased(text)
    if final_mark(text) != ".":
        return False
    wordy: cython.bint = text.count(" ") + 1 >= FEWEST_WORDS
    if title_cased(text):
        return wordy and text.isupper() and has_verb(text)
    return wordy or has_verb(text)


@cython.cfunc
def plain(title: Heading, caption: str, outlined: cython.bint, lines: list[Line]) -> str:
    line, look, number = title.line, title.look, title.number
    if not caption:
        return "numbered_heading" if is_division(title) else ""
    if width(caption) > SHORT * (1 + outlined) or count_letters(caption) < 2:
        return ""
    if starts_lower(caption) or final_mark(caption) in ",;。" or dangles(caption):
        return ""
    if line.align == "right":
        return ""
    if outlined and not (" " in caption and is_statement(caption)):
        return "numbered_heading"
    # With so little to go on, it must be a paragraph of its own, and worded as a title.
    before = lines[title.index - 1] if title.index else None
    after = lines[min(title.index + 1, len(lines) - 1)]
    if not stands_apart(before, line, after) or caption[0] in '(["“':
        return ""
    if look.caps and count_letters(caption) >= 4:
        return "" if ends_sentence(caption) and len(caption) > SHORT // 2 else "capitals_heading"
    if ends_sentence(caption) or not opens_passage(before, after):
        return ""
    brief: cython.bint = len(caption) < LONGEST_LONE_TITLE
    if number is not None and number.kind[0] != "(":
        listed = is_numbered_like(before, number) or is_numbered_like(after, number)
        return "lone_title" if brief and line.rows < 2 and not listed else ""
    return "lone_title" if title_cased(caption) and (look.centered or brief) else ""


@cython.cfunc
def stands_apart(before: Line | None, line: Line, after: Line) -> cython.bint:
    if line.follows == "break" and after.follows == "break":
        return False
    return line.box is None or line.gap != 0 or before is None or before.page != line.page


@cython.cfunc
def opens_passage(before: Line | None, after: Line) -> cython.bint:
    """Tell whether a line is over a paragraph, or, where paragraphs are short, between two."""
    if starts_lower(after.text):
        return False
    if width(after.text) >= SHORT:
        return True
    if not is_short_sentence(after.text):
        return False
    if before is None or not before.runs:
        return before is None
    number = read_number(before.text)
    return before.text.endswith(".") or (number is not None and number.kind in DIVISIONS)


@cython.cfunc
def is_numbered_like(line: Line | None, number: Number) -> cython.bint:
    """Tell whether a line has the number before or after, as the next item of a list does."""
    other = read_number(line.text) if line is not None and line.runs else None
    if other is None or other.kind != number.kind or other.parts[:-1] != number.parts[:-1]:
        return False
    return abs(other.parts[-1] - number.parts[-1]) == 1
