"""Tell the caption of a table or a figure by its label: "Table 4", "Abb. 2.1", "图 3"."""

from __future__ import annotations

import re

import cython

from doc2dict.lexicon.languages import either, words_of
from doc2dict.patterns import lazy

TABLE_WORDS = tuple(sorted(words_of("tables")))
CAPTION_WORDS = words_of("tables") | words_of("figures")
NUMBER = r"(?:(?:[a-z]{1,3}[-.]?)?\d+[a-z]?|[ivx]+\b)(?:[-.–]\d+)*"
LABEL = rf"(?:{either(CAPTION_WORDS)}) ?{NUMBER}"
# After the label comes a mark or a title, and not the rest of a sentence: "Table 4 shows".
CAPTION = lazy(rf"{LABEL}(?:[.:,]| ?[-–—|]|$| (?-i:[^a-z]))", re.IGNORECASE)
OPENINGS = frozenset(word[:2] for word in CAPTION_WORDS)
# What ends a table above or below: any such label, or the notes on its source.
OPENING = lazy(rf"{LABEL}|exhibit ?{NUMBER}|(?:sources?|notes?) ?:", re.IGNORECASE)
INITIALS = frozenset([word[0] for word in CAPTION_WORDS] + ["e", "s", "n"])


def is_caption(text: str) -> cython.bint:
    likely = text[:2].lower() in OPENINGS or text[:1] in CAPTION_WORDS  # far quicker to tell
    return likely and CAPTION.match(text) is not None
