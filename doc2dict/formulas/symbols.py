"""What each character is in a formula, and what LaTeX calls it."""

from __future__ import annotations

import re
import tomllib
import unicodedata
from functools import lru_cache
from pathlib import Path

_TABLES = tomllib.loads(Path(__file__).with_name("symbols.toml").read_text(encoding="utf-8"))
_CLASSES = ("ordinary", "operators", "relations", "large", "opening", "closing")

_, OPERATORS, RELATIONS, LARGE, OPENING, CLOSING = (
    frozenset(entry[0] for entry in _TABLES[name].split()) for name in _CLASSES
)
COMMANDS: dict[str, str] = {
    entry[0]: "\\" + entry[1:] for name in _CLASSES for entry in _TABLES[name].split() if entry[1:]
} | _TABLES["spelled"]
LIMITS = frozenset([*_TABLES["limits"].split(), "argmax", "argmin"])
BUILT_IN = frozenset(f"{_TABLES['functions']} {_TABLES['limits']}".split())
FUNCTIONS = BUILT_IN | frozenset(_TABLES["other_functions"].split())
ACCENTS: dict[str, str] = {form: forms[0] for forms in _TABLES["accents"] for form in forms}
ACCENT_COMMANDS: dict[str, list[str]] = {key[0]: both for key, both in _TABLES["accents"].items()}
OVERLAPS: dict[str, str] = _TABLES["overlaps"]
PIECES: dict[str, str] = {
    piece: whole for whole, some in _TABLES["pieces"].items() for piece in some
}
HARMLESS = BUILT_IN.union(
    _TABLES["harmless"].split(), [name[1:] for name in COMMANDS.values()], *ACCENT_COMMANDS.values()
)
PROSE_SIGNS = frozenset(_TABLES["prose_signs"].split())
SHORT_WORDS = frozenset(_TABLES["short_words"].split())
# An equation's number.
NUMBER = re.compile(r"\((?:[A-Z]{1,3}[.-]?)?\d{1,3}(?:[.-]\d{1,3}){0,2}[a-z]?[′']?\)")
UNKNOWN = "\ufffd"  # a glyph whose character the file does not give
NEGATION, OVERLINE, UNDERLINE = "\u0338", "\u0305", "\u0332"

# Unicode's mathematical alphabets, as their characters' names have them. The first match counts.
_ALPHABETS = {
    "DOUBLE-STRUCK": "mathbb",
    "SCRIPT": "mathcal",
    "FRAKTUR": "mathfrak",
    "BLACK-LETTER": "mathfrak",
    "BOLD ITALIC": "boldsymbol",
    "BOLD": "mathbf",
    "SANS-SERIF": "mathsf",
    "MONOSPACE": "mathtt",
}


@lru_cache(maxsize=4096)
def in_alphabet(letter: str, alphabet: str) -> str:
    """Return a letter or digit in an alphabet such as "BOLD" or "SCRIPT", if Unicode has it."""
    name = unicodedata.name(letter, "") if len(letter) == 1 else ""
    name = name.removeprefix("LATIN ").removeprefix("GREEK ").replace("LETTER ", "")
    # The commonest, such as ℝ, came to Unicode earlier and have shorter names.
    for prefix in (f"MATHEMATICAL {alphabet}", alphabet.replace("FRAKTUR", "BLACK-LETTER")):
        try:
            return unicodedata.lookup(f"{prefix} {name}")
        except KeyError:
            continue
    return letter


def alphabet_of(letter: str) -> tuple[str, str]:
    """Return the ordinary form of a letter such as ℝ, and the command for its alphabet, or ""."""
    form = unicodedata.decomposition(letter)
    if letter in COMMANDS or not form.startswith("<font>"):
        return letter, ""
    name = unicodedata.name(letter)
    commands = [command for alphabet, command in _ALPHABETS.items() if alphabet in name]
    return chr(int(form.split()[1], 16)), commands[0] if commands else ""
