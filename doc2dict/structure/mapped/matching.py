"""Match possible titles against a mapping's rules, and weigh the evidence for each match."""

from __future__ import annotations

import re

import cython

from doc2dict.lexicon.numbering import ROMAN, numeral_value
from doc2dict.lexicon.sentences import (
    NIL,
    dangles,
    ends_sentence,
    has_verb,
    is_continued,
    starts_lower,
    title_cased,
)
from doc2dict.mappings.lookup import by_first_letter
from doc2dict.mappings.rules import Mapping, Rule
from doc2dict.model.lines import Line
from doc2dict.patterns import lazy
from doc2dict.structure.headings.titles import SEPARATORS, SHORT
from doc2dict.structure.records import Heading
from doc2dict.structure.typography import Typography, main_style, passes

# What each piece of evidence adds to a match. A bare match weighs 1.
EMPHASIS = 1.0
OWN_LINE = 0.5
KNOWN_CAPTION = 1.0
LISTED = 2.0  # the contents list points to it
PER_POINT = 0.1  # of size, for a title that has no number; centring counts as a point
REFERENCE = -1.25  # it reads like a mention of the heading

LONGEST_CAPTION = 180  # characters: past this, a line in sentence case is a sentence
# "Item 3. Legal Proceedings - None": the answer is the item's text.
ANSWER = lazy(rf"(?<=[\w.:)]) (?:[-–—]+ )?(?-i:(?=[A-Z])){NIL}$", re.IGNORECASE)
LONGEST_ANSWER = 20
LEGAL_VERB = lazy(r" (?:shall|must|may|will|means?) ")
# "Items 1 and 2", "Items 10, 11 and 12", "Items 10-14", "Item 5.02(b) and (c)"
FURTHER = lazy(
    r"\.?(,? and |, ?|,? ?& ?|( ?[-–] ?| through | to ))"
    r"(?:(?:item )?(\d{1,2}(?:\.\d\d)?[a-z]?)\b|\([a-z]\))(?:\([a-z]\))*"
)
MISTYPED = lazy(r"((?i:item|part) )(l{1,3}|[l1]O|l\d)(?![a-z])")
NUMERAL = lazy(r"\d{1,9}|[^\W\d]+")


def match_titles(
    titles: list[Heading],
    mapping: Mapping,
    listed: set[Line],
    targets: set[str],
    typography: Typography,
) -> list[Heading]:
    """Return a candidate for each rule that a title matches, the first rule of a level winning."""
    candidates: list[Heading] = []
    if not mapping.rules:
        return candidates
    by_letter: dict[str, list[tuple[str, Rule]]] = by_first_letter(mapping.rules)
    for title in titles:
        rules = by_letter.get(title.title[:1].lower(), by_letter[""])
        for candidate in match_title(title, rules, mapping, typography) if rules else ():
            is_listed = title.line in listed or not targets.isdisjoint(title.line.anchors)
            candidate.weight += LISTED * is_listed
            candidates.append(candidate)
    return candidates


@cython.cfunc
def match_title(
    title: Heading, rules: list[tuple[str, Rule]], mapping: Mapping, typography: Typography
) -> list[Heading]:
    words: str = without_typos(title.title).lower()
    label = "" if title.number is None else words[: title.number.end].rstrip(".:")
    found: dict[int, Heading] = {}
    keyword: str
    for keyword, rule in rules:
        if keyword not in words:
            continue
        # A rule for "part i" alone must not be put off by the caption that follows it.
        match = rule.pattern.match(words) or (rule.pattern.match(label) if label else None)
        if match and rule.level not in found:
            candidate = judge(title, rule, match, mapping, typography)
            if candidate is not None:
                found[rule.level] = candidate
    return list(found.values())


@cython.cfunc
def without_typos(title: str) -> str:
    """Mend a label whose typist used letters for digits: "Item l", "Item 1O", "PART ll"."""
    match = MISTYPED.match(title) if title.startswith(("I", "P")) else None
    if match is None:
        return title
    numeral = match[2].replace("l", "1" if title[0] == "I" else "I").replace("O", "0")
    return match[1] + numeral + title[match.end() :]


def judge(
    title: Heading, rule: Rule, match: re.Match[str], mapping: Mapping, typography: Typography
) -> Heading | None:
    line = title.line
    text = line.text
    if rule.style is not None:
        if not passes(
            rule.style, line, typography.title_style(line, 0, title.cut), title.look.caps
        ):
            return None
    elif match.end() == 0:
        return None
    end: cython.Py_ssize_t = match.end()
    numbered = match.lastindex is not None
    if numbered and end and text[end : end + 1].isalpha() and text[end - 1].isalpha():
        return None  # the rule took the first letter of a word for a label
    if is_continued(title.title):
        return None
    standardized, order = standardize(rule, match)
    aliases, end = further_numbers(rule, title.title.lower(), end) if numbered else ((), end)
    caption = text[end:].lstrip(SEPARATORS)
    known = mapping.has_caption(standardized, caption)
    cut = fit_title(title, rule, end, caption, numbered, known)
    if not cut:
        return None
    look = typography.look_of(line, cut, title.number)
    own_line: cython.bint = cut == len(text)
    if own_line and (answer := ANSWER.search(text, max(end, cut - LONGEST_ANSWER))):
        cut = answer.end() - len(answer[0].lstrip(SEPARATORS))
    found = Heading(title.index, line, cut, look, title.number)
    found.mapped, found.standardized, found.aliases = rule, standardized, aliases
    found.order = order
    found.rule = "mapped_heading"
    prominent = found.look.emphatic or found.look.caps or line.declared_level > 0
    found.weight = 1 + EMPHASIS * prominent + OWN_LINE * own_line
    found.weight += KNOWN_CAPTION * known
    if rule.scope == "lesser" and not numbered:  # its namesakes are its own sub-headings
        found.weight += PER_POINT * (found.look.size - typography.body.size + found.look.centered)
    if rule.caption != "rare" and caption[:1] in ("“", '"', ","):
        found.weight += REFERENCE
    return found


def fit_title(
    title: Heading, rule: Rule, end: cython.Py_ssize_t, caption: str, numbered: bool, known: bool
) -> cython.Py_ssize_t:
    """Return how much of the line is the heading's title, or 0 if the line only mentions it."""
    if rule.style is not None or title.line.declared_level:
        return title.cut
    text = title.line.text
    whole: cython.bint = title.cut == len(text)
    after_label = text[end : end + 1]
    own = text[end : title.cut]
    own = (own.partition(" ")[2] if after_label == "(" else own).strip(SEPARATORS)  # "15(a)(1)"
    captioned = reads_as_title(title, own, known, after_label)
    if rule.caption == "rare":
        if captioned and own and (title.look.emphatic or is_caption(own)):
            return title.cut if len(own) <= LONGEST_CAPTION else end
        return end if not numbered or after_label in ("", " ", "(") else 0
    if not numbered:
        captioned = captioned or (whole and after_label == " " and not ends_sentence(text))
        return title.cut if captioned and (title.look.emphatic or not own) else 0
    if after_label == "," and not (title.look.emphatic and whole):
        return 0
    if captioned and (own or whole):
        return title.cut
    # A label that is set off by a stop is a heading, even if a sentence follows at once.
    if after_label in (".", ":") and caption[:1].isupper() and (title.look.emphatic or not known):
        return len(text) if len(text) <= LONGEST_CAPTION and not ends_sentence(text) else end + 1
    return 0


@cython.cfunc
def reads_as_title(title: Heading, caption: str, known: bool, after_label: str) -> cython.bint:
    """Tell whether the words after a label are its caption, and not part of a sentence."""
    line = title.line
    rest = line.text[title.cut :].lstrip()
    if rest[:1] in (",", ";", ")") or (starts_lower(rest) and title.title[-1] not in ".:-–—"):
        return False
    if starts_lower(caption):
        return title.look.emphatic and not rest and after_label in (".", ":")
    if not rest and is_sentence(caption, line.text):
        return main_style(line).bold  # only the label may have been emphatic
    if title.look.emphatic:
        return True
    if dangles(title.title):
        return False
    brief = not rest and len(caption) <= LONGEST_CAPTION
    return known or not caption or brief or title_cased(caption)


@cython.cfunc
def is_sentence(caption: str, text: str) -> cython.bint:
    """Tell a sentence after a label from a caption that ends in a stop, as many do."""
    if not text.endswith(".") or not starts_lower(caption[caption.rfind(" ") + 1 :]):
        return False
    return len(caption) > SHORT or has_verb(caption)


def is_caption(words: str) -> bool:
    """Tell a clause's caption from a short clause that is full of defined terms."""
    return title_cased(words) and not LEGAL_VERB.search(words)


def standardize(rule: Rule, match: re.Match[str]) -> tuple[str, tuple[int, ...]]:
    """Return the standardized title of a match, and its place in the rule's sequence."""
    groups = [group for group in match.groups() if group]
    numerals = [numeral for group in groups for numeral in NUMERAL.findall(group)]
    order = [numeral_value(numeral, rule.numerals) for numeral in numerals[:1]]
    order += [numeral_value(numeral, "letters") for numeral in numerals[1:]]
    if order and not order[0] and not numerals[0].isdecimal():
        order = []  # the group is a word, which has no place in any sequence
    if order and groups[0] == numerals[0]:
        if rule.numerals == "roman" and 0 < order[0] < len(ROMAN):
            groups[0] = ROMAN[order[0]]
        elif rule.numerals == "arabic":
            groups[0] = str(order[0])
    return rule.name + "".join(groups), tuple(order)


def further_numbers(rule: Rule, title: str, end: int) -> tuple[tuple[str, ...], int]:
    """Return the other standardized titles that one heading covers, and where its label ends."""
    aliases: list[str] = []
    plural = title.startswith(rule.name + "s")
    while (more := FURTHER.match(title, end)) and (plural or not more[2]):
        last = "".join(NUMERAL.findall(title[:end])[-1:])
        if more[2] and last.isdecimal() and more[3] and more[3].isdecimal():
            aliases += [f"{rule.name}{n}" for n in range(int(last) + 1, int(more[3]))]
        aliases += [rule.name + more[3]] if more[3] else []
        end = more.end()
    joined = title.find(f" and {rule.name} ", end)  # "Item 1. Business and Item 2. Properties"
    if joined >= 0 and (again := rule.pattern.match(title[joined + 5 :])):
        aliases.append(standardize(rule, again)[0])
    return tuple(aliases), end
