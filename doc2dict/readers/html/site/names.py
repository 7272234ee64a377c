"""The kinds of thing that an element's names, or a line's first words, say it is.

A set of kinds is a number, with a bit for each kind in `lexicon/site.toml`.
"""

from __future__ import annotations

import tomllib
from pathlib import Path

import cython

from doc2dict import lexicon

_WORDS = tomllib.loads(Path(lexicon.__file__).with_name("site.toml").read_text("utf-8"))
KINDS = {kind: 1 << place for place, kind in enumerate(_WORDS["names"])}
NAMES: dict[str, int] = cython.declare(dict, {})
OPENINGS: dict[str, list[tuple[str, int]]] = cython.declare(dict, {})  # under their first words
VOID = cython.declare(cython.longlong, 1 << len(KINDS))  # of a name that says nothing
STATE = cython.declare(cython.longlong, 2 << len(KINDS))  # of a name whose other words say nothing
HASHES = cython.declare(bytearray, bytearray(1 << 16))  # spares most words a look-up
LONGEST_OPENING = cython.declare(cython.int, 24)  # characters


@cython.cfunc
@cython.exceptval(check=False)
def _hash(code: cython.int, letter: cython.Py_UCS4) -> cython.int:
    """Add a letter to the hash of a word, whatever its case."""
    return (code * 37 + ord(letter) % 32) & 0xFFFF


NAMES.update(dict.fromkeys(_WORDS["states"], STATE))
for _kind, _names in _WORDS["names"].items():
    NAMES.update(dict.fromkeys(_names.split(), KINDS[_kind]))
for _name in _WORDS["not_names"]:
    NAMES[_name] = NAMES.get(_name, 0) | VOID
for _name in NAMES:
    _code = 0
    for _letter in _name:
        _code = _hash(_code, _letter)
    HASHES[_code] = True
for _kind, _phrases in _WORDS["openings"].items():
    for _phrase in _phrases:
        OPENINGS.setdefault(_phrase.split()[0], []).append((_phrase, KINDS[_kind]))


def bits(kinds: str) -> int:
    return sum([KINDS[kind] for kind in kinds.split()])


# In the order in which they explain a line: the more particular first.
FURNITURE_KINDS = (
    "notice advertisement sharing comments footer navigation teaser form sidebar banner"
)
FURNITURE = bits(FURNITURE_KINDS)
TRIMMINGS = bits("byline control unseen contents caption")  # which content may have too


def kinds_named(names: str) -> cython.longlong:
    """Read names such as "site-footer mainNav" word by word. The "ad" of "53ad4" is no word."""
    kinds: cython.longlong = 0
    own: cython.longlong = 0  # of the name that is being read
    start: cython.Py_ssize_t = 0  # of the word
    first: cython.Py_ssize_t = 0  # of the name
    before: cython.Py_UCS4 = " "
    at: cython.Py_ssize_t = 0
    code: cython.int = 0
    char: cython.Py_UCS4
    for char in names + " ":
        is_capital: cython.bint = "A" <= char <= "Z"
        if "a" <= char <= "z" or (is_capital and before < "a"):
            code = _hash(code, char)
        else:
            is_hash: cython.bint = at - start == 2 and start > 0 and names[start - 1].isdigit()
            if at - start > 1 and HASHES[code] and not own & STATE and not is_hash:
                word = names[start:at]
                named: cython.longlong = NAMES.get(word if names[start] >= "a" else word.lower(), 0)
                own |= named if start == first and char == "-" else named & ~VOID
            start, code = at + (not is_capital), _hash(0, char) if is_capital else 0
            if char in ":[":  # a utility class, such as "md:hidden"
                own |= VOID
            elif char <= " ":
                kinds |= 0 if own & VOID else own & ~STATE
                own, first = 0, start
        before, at = char, at + 1
    return kinds


def kinds_opened(text: str) -> cython.longlong:
    """Read a line's first words, past any bullet or number."""
    start: cython.Py_ssize_t = 0
    char: cython.Py_UCS4
    for char in text:
        if char.isalpha():
            break
        if char == "©":
            return KINDS["footer"]
        start += 1
    end: cython.Py_ssize_t = start
    while end < len(text) and text[end].isalpha():
        end += 1
    phrases = OPENINGS.get(text[start:end].lower())
    kinds: cython.longlong = 0
    if phrases is not None:
        opening = text[start : start + LONGEST_OPENING].lower()
        for phrase, kind in phrases:
            if opening.startswith(phrase) and not opening[len(phrase) : len(phrase) + 1].isalpha():
                kinds |= kind
    return kinds
