"""The marks that open the items of a list, and those of footnotes."""

from __future__ import annotations

from doc2dict.lexicon.scripts import SUPERSCRIPTS
from doc2dict.patterns import lazy

DOTS = "•●○◦▪■▫‣⁃∙·"  # these say no more than that an item begins
TICK_BOXES = "☐☑☒"
BULLETS = DOTS + TICK_BOXES + "█□◆◇❖►▶▸➢➤✓✔❑"
CELL_BULLETS = "•◦▪■□●○‣⁃·❖➢►"  # in a table, a tick or a box is a cell's value
DASHES = "-–—*>o"  # bullets only where a space follows, and they do not go on with a sentence
REDACTION = "███"  # stands for text that is blacked out, and is no bullet

# A whole word that may number an item or a clause: "3.", "(iv)", "[12]" or "2.1".
ENUMERATOR = lazy(
    r"\(?(?:\d{1,3}|[A-Za-z]|[ivxl]{2,5}|[IVXL]{2,5})(?:\.\d{1,3})*[.)]|\[0?\d{1,3}\]"
    r"|(?:\d{1,3}|[A-Z])(?:\.\d{1,3})+"
)
# Of those, the ones that headings seldom have.
ITEM_LABEL = lazy(r"\(?(?:\d{1,2}|[a-z]|[ivx]{2,4})\)|[a-z]\.")
# What points from a cell or a sentence to a footnote, and opens that note: "(a)", "[1]", "**".
NOTE_SIGNS = "*∗†‡§¶"
NOTE_MARK = rf"(?:\(\w{{1,2}}\)|\[\w{{1,2}}\]|[{NOTE_SIGNS}]{{1,4}})"
# Any such marks at the end of a cell: also "(1, 2)", and raised ones.
CLOSING_MARKS = rf"(?:,? ?(?:\(\w\w?(?:, ?\w)*\)|\[\w\w?\]|[{NOTE_SIGNS}{SUPERSCRIPTS}]))+$"
# A whole cell or phrase that stands before a clause, a note or a heading.
HANGING = lazy(
    r"[^\w\s$€£%]{1,3}|\[ ?[xX_]? ?\]|[^\W\d]"  # a bullet or a tick box, perhaps in a symbol font
    r"|(?:\(?(?:\d{1,3}|([a-zA-Z])\1?|[ivxlcIVXLC]{1,6})[.)] ?){1,4}"  # "(a)", "iv.", "(b)(2)"
    r"|\d{1,2}|\[\d{1,3}\]|\d{1,2}(?:\.\d{1,2}){1,4}\.?(?:\(\w{1,4}\))?"  # "7", "[7]", "2.1"
)
_BULLET = rf"[-*+{DOTS}–]|--|o(?=  | [A-Z])|[\[|/][ _xX]{{1,3}}[\]|/]"
_NUMBER = r"\d\d?|[a-zA-Z]|[ivx]{2,5}|[IVX]{2,5}"
# In plain text: what opens an item of a list, with the spaces after it.
TYPED_ITEM = lazy(rf"(?:{_BULLET}|\(?(?:{_NUMBER})\)|(?:\d{{1,3}}|[a-z])\.) +(?=\S)")
# Whatever may hang in the margin of a paragraph: also "10.5C", "IV." and "(3)(a)".
TYPED_MARKER = lazy(
    rf"(?:{_BULLET}|(?:\(?(?:{_NUMBER})\))+|(?:{_NUMBER})\.|\*{{1,3}}|[A-Za-z]+:(?=  )"
    r"|\*?\d{1,3}(?:\.\d{1,3})+\.?[A-Za-z]?(?:\(\w{1,4}\))*\*?|\d{1,3}(?:\(\w{1,4}\))*(?=  )"
    r") +(?=[^\s$])"
)
_COUNT = lazy(r"(\d{1,3}|[a-z])([.)])")


def opens_with_bullet(text: str) -> bool:
    """Symbol fonts put their bullets in the private use area."""
    if text[:1] in BULLETS:
        return bool(text) and not text.startswith(REDACTION)
    return "\ue000" <= text[0] <= "\uf8ff" and text[1:2] in ("", " ")


def next_label(label: str) -> str:
    """Return the label that follows one such as "3." or "b)", or "" for any other word."""
    found = _COUNT.fullmatch(label)
    if not found:
        return ""
    return (str(int(found[1]) + 1) if found[1].isdigit() else chr(ord(found[1]) + 1)) + found[2]
