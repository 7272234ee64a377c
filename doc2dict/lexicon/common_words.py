"""Tell the language of a text by its most frequent words."""

from __future__ import annotations

from doc2dict.lexicon.languages import read_toml

COMMON = {name: set(words.split()) for name, words in read_toml("common_words.toml").items()}
FEWEST_SIGNS = 4  # different words
CLEAR_LEAD = 2  # times as many as the language that was assumed has


def likely_language(words: list[str], assumed: str) -> str:
    """Return Tesseract's name for the language, or `assumed` unless another is clearly meant."""
    words = [word.lower() for word in words]
    found = {name: [word for word in words if word in own] for name, own in COMMON.items()}
    best = max(found, key=lambda name: (len(set(found[name])), len(found[name])))
    leads = len(found[best]) > CLEAR_LEAD * len(found.get(assumed, ()))
    return best if leads and len(set(found[best])) >= FEWEST_SIGNS else assumed
