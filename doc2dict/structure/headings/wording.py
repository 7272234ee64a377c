"""The turns of phrase that bear on whether a line is a title. Each is evidence, and none a veto."""

from __future__ import annotations

import re

import cython

from doc2dict.lexicon.dates import YEAR
from doc2dict.lexicon.sentences import final_mark, has_verb, title_cased, width
from doc2dict.patterns import lazy

LONGEST_PHRASE = 200  # characters: anything longer is a sentence
FEWEST_WORDS = 6  # in a sentence; fewer are a title, even with a stop
LONGEST_SIGNING = 150

OVERVIEWS = ("overview", "introduction", "summary", "executive summary", "general")
LEAD_IN = lazy(r"\b(?:follow\w*|below|is|are|was|were|includes?|has|have|will|shall|may|you|we)\b")
PERIOD = lazy(rf"{YEAR}$|(?:\w+ ){{0,3}}(?:years?|months|quarters?) ended ", re.IGNORECASE)
DATELINE = lazy(r"[,–—-] ?[A-Z][a-z]{2,8}\.? \d{1,2}, \d{4}\W*$")  # "DAYTON, Feb. 3, 2024 -"
ODDITY = lazy(r"://|@\w|\[ ?[xX]? ?\]|__|: \d[\d,.%]*$")
SIGNING = lazy(r"by\b ?[:/_]|/s/|name:|title:", re.IGNORECASE)
COMPANY_WORDS = (
    "inc corp corporation co company ltd limited llc l.l.c lp l.p plc n.v s.a gmbh subsidiary"
    " subsidiaries"
)
LEGAL_FORMS = frozenset(COMPANY_WORDS.split())


def is_sentence(text: str) -> cython.bint:
    mark: cython.Py_UCS4 = final_mark(text)
    if width(text) > LONGEST_PHRASE or mark == "。":
        return True
    if mark != ".":
        return False
    wordy: cython.bint = text.count(" ") + 1 >= FEWEST_WORDS
    if title_cased(text):
        return wordy and text.isupper() and has_verb(text)
    return wordy or has_verb(text)


def leads_in(text: str) -> cython.bint:
    """Tell "Our strengths are:" from "Strengths:"."""
    return final_mark(text) == ":" and not title_cased(text) and LEAD_IN.search(text) is not None


def opens_section(text: str) -> cython.bint:
    """Tell a title such as "Overview", which is the first under another and never its peer."""
    return text.lower() in OVERVIEWS


def names_period(text: str) -> cython.bint:
    last: cython.Py_UCS4 = text[len(text) - 1]
    return last.isdigit() and PERIOD.match(text) is not None


def is_dateline(text: str) -> cython.bint:
    return "," in text and DATELINE.search(text) is not None


def has_oddity(text: str) -> cython.bint:
    """Find what titles seldom contain: a formula's signs, an address, a tick box, leaders."""
    suspect: cython.bint = False
    char: cython.Py_UCS4
    for char in text:
        if char in "=∈∑∫≤≥←⇒⊆∀☐☒{}":
            return True
        suspect = suspect or char in ":@[_"
    return "www." in text or "....." in text or (suspect and ODDITY.search(text) is not None)


def is_signing(text: str) -> cython.bint:
    if not 2 < len(text) < LONGEST_SIGNING:
        return False
    first: cython.Py_UCS4 = text[0]
    second: cython.Py_UCS4 = text[1]
    return first in "/BbNnTt" and second in "sSyYaAiI" and SIGNING.match(text) is not None


def is_company(text: str) -> cython.bint:
    return text[text.rfind(" ") + 1 :].rstrip(".").lower() in LEGAL_FORMS
