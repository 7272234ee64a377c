"""Make one title of a label and its caption, or of the rows that a long title wraps onto."""

from __future__ import annotations

from doc2dict.lexicon.numbering import DIVISIONS, LONGEST_DIVISION, numeral_value, read_number
from doc2dict.lexicon.sentences import dangles, ends_sentence, has_letter, starts_lower
from doc2dict.mappings.rules import Mapping
from doc2dict.model.lines import Line
from doc2dict.structure.captions import is_units
from doc2dict.structure.cutting import absorb
from doc2dict.structure.headings.titles import LONGEST_TITLE, SEPARATORS, SHORT, is_remark
from doc2dict.structure.mapped.matching import standardize
from doc2dict.structure.records import Heading
from doc2dict.structure.typography import PARAGRAPH

CLOSE = 0.3  # of the type size: with less space between them, two rows are one title
CALLOUT = 1.7  # times the size of the next line
FULL_ROW = 40  # characters: a shorter row was not broken for its length
CONNECTIVES = ("of ", "and ", "on ")  # a row that opens so carries on the one above
LONE_WORDS = ("chapter", "part", "appendix", "article", "item")  # set above their number


def join_titles(
    titles: list[Heading], lines: list[Line], mapping: Mapping
) -> tuple[list[Heading], list[Line]]:
    """Return the titles and the lines that remain, numbered anew."""
    kept: list[Heading] = []
    first: Heading | None = None
    last = -2  # the index of the last line that `first` took
    absorbed = 0
    for title in titles:
        if first is not None and title.index == last + 1 and may_continue(first, title):
            labelled = is_label(first, title)
            if takes_caption(first, title, mapping) if labelled else wraps(first, title):
                absorb(first.line, [title.line], "wrapped_title")
                first.title = first.line.text
                first.cut = len(first.title)
                first.number = first.number or read_number(first.title)
                if labelled and (title.look.size > first.look.size or not first.look.emphatic):
                    first.look = title.look
                first.declared = first.line.declared_level = first.declared or title.declared
                last = title.index
                absorbed += 1
                continue
        kept.append(title)
        first, last = title, title.index
        title.index -= absorbed
    return kept, [line for line in lines if line.role != "joined"] if absorbed else lines


def may_continue(first: Heading, second: Heading) -> bool:
    if first.look.run_in or second.look.run_in or first.cut + second.cut > 2 * LONGEST_TITLE:
        return False
    if first.line.page != second.line.page:
        return False
    if not (has_letter(first.title) or has_letter(second.title)):
        return False  # two large figures, as on a slide
    if second.number is None:
        return True
    if first.number is not None and first.number.parts[-1] + 1 == second.number.parts[-1]:
        return False  # the next item of a list
    return second.number.kind == "1" and (dangles(first.title) or first.title.lower() in LONE_WORDS)


def is_label(title: Heading, after: Heading) -> bool:
    number = title.number
    if number is None and len(title.title) <= LONGEST_DIVISION:
        numbered = after.number is not None or numeral_value(after.title) > 0
        return numbered and title.title.lower() in LONE_WORDS
    if number is None or title.title[number.end :].strip(SEPARATORS):
        return False
    if number.kind in DIVISIONS:
        return True
    if title.look.size > CALLOUT * after.look.size and not after.look.emphatic:
        return False  # a large figure over its label
    if len(number.parts) > 1:
        return True
    return title.look.emphatic and (title.look.large or title.look.centered)


def takes_caption(label: Heading, after: Heading, mapping: Mapping) -> bool:
    """Tell whether the line after a bare label is its caption, and not the start of its text."""
    text = after.title
    for rule in mapping.rules:
        if rule.pattern.groups and rule.pattern.match(text.lower()):
            return False  # a heading in its own right
    for rule in mapping.rules:
        if match := rule.pattern.match(label.title.lower()):
            if mapping.has_caption(standardize(rule, match)[0], text):
                return True
            if rule.caption == "never":
                return False
    # Markup says where a heading begins, while a bookmark may leave its label out.
    own_element = after.line.box is None and after.declared not in (0, label.declared)
    if own_element or (starts_lower(text) and not after.look.large) or is_remark(text):
        return False
    if after.look.emphatic or after.look.caps or after.look.centered:
        return not (ends_sentence(text) and len(text) > SHORT)
    return len(text) < PARAGRAPH and not ends_sentence(text)


def wraps(first: Heading, second: Heading) -> bool:
    a, b = first.look, second.look
    if not (a.emphatic or a.caps) or first.line.declared_level != second.line.declared_level:
        return False
    if (a.size, a.bold, a.italic, a.emphatic) != (b.size, b.bold, b.italic, b.emphatic):
        return False
    if "@" in second.title and " " not in second.title:
        return False  # a mail address opens with a small letter wherever it stands
    if dangles(first.title) or (starts_lower(second.title) and not ends_sentence(first.title)):
        return a.caps == b.caps or not b.caps
    if a is b and second.title[:4].lower().startswith(CONNECTIVES):
        return True
    if a.caps != b.caps or a.color != b.color or is_units(second.title):
        return False
    if second.line.box is None:
        close = (second.line.follows == "break" or first.line.gap > 0) and not second.line.gap
        return close and a is b and len(first.title) > FULL_ROW and not ends_sentence(first.title)
    display = a is b and a.large and first.number is None  # it is often leaded wide
    if second.line.gap >= (1 + display) * CLOSE * a.size or second.line.follows:
        return False
    return a.large or first.title.endswith(":") or not first.line.ends_early
