"""Tell the fonts of formulas by their names, and the pages that may have a formula."""

from __future__ import annotations

import re
from functools import lru_cache

import cython

from doc2dict.model.geometry import Word

# The first that matches counts. A face in capitals names the alphabet of the font's letters.
FACES = {
    "FRAKTUR": r"^euf[mb]|math.*frak",
    "DOUBLE-STRUCK": r"^msbm|^bbm|^bbold|^dsrom|^[tp]xb?syb|blackboard|symbola-|--m-syb|mathbb",
    "signs": r"^(?:cm|eu|lm|[tp]x|mt|blex)ex|extension|--m-ex|^msam|^stmary"
    r"|^[tp]xb?sy[ac]|--m-syc|^mnsymbol|^esint|^[tp]xb?mia",
    "SCRIPT": r"^(?:cm|lm|[tp]x|mt)b?sy|math.*(?:symbol|calli|script)|--m-sy|^eus[mb]|^rsfs",
    "ITALIC": r"^(?:cm|lm|r?[tp]x|newtx|newpx|r?mt|mt2)b?mi|math-?(?:bold)?(?:italic|b?mi|letters)"
    r"|--m-\w*italic|^eur[mb]",
    "unicode": r"math|--m-",  # OpenType, whose variables have codes of their own
    "common": r"^(?:open|standard)?symbol|^standardsym|^mt-?extra|^euclid",  # also for bullets
}
MARKS = frozenset("•◦·∗*†‡§¶⋆⋄▷◁□■✓©®™◯.,{}|\\−<>/")  # of lists, notes and addresses
SIGNS = frozenset("=<>≤≥≠≈∈→∑∫√")


@lru_cache(maxsize=1024)
def face_of(name: str) -> str:
    """Return a key of FACES, or "" for a font of text."""
    if not _any_face().search(name := name.lower()):
        return ""
    return next(face for face, pattern in FACES.items() if re.search(pattern, name))


@lru_cache(maxsize=1)
def _any_face() -> re.Pattern[str]:
    return re.compile("|".join(FACES.values()))


def weigh_signs(words: list[Word], faces: dict[Word, str]) -> cython.int:
    """Return 2 if a font that serves only for formulas is in use, 1 for a lesser sign, or 0."""
    word: Word
    before: Word | None = None
    signed: cython.bint = False
    lettered: cython.bint = False
    stacked: cython.bint = False
    for word, face in faces.items():
        if face == "common" or (face == "unicode" and max(word.text, default="") < "\U0001d400"):
            signed = signed or not SIGNS.isdisjoint(word.text)
        elif not MARKS.issuperset(word.text):
            return 2
    for word in words:
        lettered |= word.style.italic and len(word.text) == 1
        if before is not None and abs(word.left + word.right - before.left - before.right) < 1:
            stacked = stacked or _may_be_fraction(before, word)
        before = word
    return stacked or (signed and lettered)


@cython.cfunc
def _may_be_fraction(upper: Word, lower: Word) -> cython.bint:
    drop: float = (lower.baseline - upper.baseline) / upper.style.size
    return 0.7 < drop < 1.5 and len(upper.text) < 3 and (upper.text + lower.text).isdigit()
