"""The pieces that a page's formulas are made of, with their places."""

from __future__ import annotations

from collections.abc import Container
from functools import lru_cache
from operator import attrgetter

import cython

from doc2dict.formulas import symbols
from doc2dict.formulas.measures import (
    ACCENT,
    AXIS,
    BUILT,
    CLOSE,
    DIGIT,
    LARGE,
    LETTER,
    OPEN,
    OPERATOR,
    RELATION,
    SIGN,
    STOP,
    WORD,
)
from doc2dict.formulas.symbols import NEGATION, NUMBER, OVERLAPS, PIECES, UNKNOWN
from doc2dict.formulas.tree import Node
from doc2dict.model.geometry import Shape, Word

_ROLES: dict[int, Container[str]] = {
    ACCENT: symbols.ACCENTS,
    LARGE: symbols.LARGE,
    STOP: ".,;:",
    OPERATOR: symbols.OPERATORS,
    RELATION: symbols.RELATIONS,
    OPEN: symbols.OPENING,
    CLOSE: symbols.CLOSING,
}
_LEFT = attrgetter("left")
# As shares of the type's size.
TALL = cython.declare(cython.double, 1.12)  # more than an ordinary bracket
OVERLAP = cython.declare(cython.double, 0.08)  # of two glyphs that draw one symbol


@cython.no_gc
@cython.cclass
class Atom:
    """A glyph, a word of text, or something that was put together, such as a fraction.

    `top` and `bottom` are those of the ink.
    """

    def __init__(
        self, text: str, word: Word, left: float, right: float, top: float, bottom: float
    ) -> None:
        self.text, self.role, self.word = text, WORD, word
        self.left, self.right, self.top, self.bottom = left, right, top, bottom
        self.size = word.style.size
        self.axis = word.baseline - AXIS * self.size  # atoms side by side share it, however tall
        self.first = self.last = 0  # its places in drawing order
        self.maths = False  # it has a glyph of a font for formulas
        self.variable = False  # it has a letter that is set as a variable
        self.tall = False
        self.taken = False  # it is now part of another
        self.levels = 0  # of the structures within it
        self.used = False  # it is part of a formula
        self.formula: Word | None = None  # that formula, for one of its glyphs
        self.bar: Shape | None = None  # of a fraction or a root
        self.node: Node | None = None
        self.members: list[Atom] | None = None

    def cover(self, other: Atom) -> None:
        self.left, self.right = min(self.left, other.left), max(self.right, other.right)
        self.top, self.bottom = min(self.top, other.top), max(self.bottom, other.bottom)

    def take_bar(self, bar: Shape) -> None:
        self.bar, self.top = bar, min(self.top, bar.top)
        self.left, self.right = min(self.left, bar.left), max(self.right, bar.right)


@lru_cache(maxsize=4096)
def role_of(text: str) -> int:
    sign = text[0]
    for role, signs in _ROLES.items():
        if sign in signs:
            return role
    if sign.isalpha() or sign in "∞∂∇∅∆℘":
        return LETTER if len(text) == 1 else WORD
    return DIGIT if sign.isdigit() else SIGN


def unite(members: list[Atom], node: Node | None) -> Atom:
    """Return one atom for several, on the axis of the first and of its size."""
    member: Atom = members[0]
    atom: Atom = Atom("\ufffc", member.word, member.left, member.right, member.top, member.bottom)
    atom.role, atom.node, atom.members = BUILT, node, members
    atom.size, atom.axis = member.size, member.axis
    atom.first, atom.last = member.first, member.last
    for member in members:
        atom.cover(member)
        atom.first, atom.last = min(atom.first, member.first), max(atom.last, member.last)
        atom.maths |= member.maths
        atom.variable |= member.variable
    return atom


def left_to_right(atoms: list[Atom]) -> list[Atom]:
    """Sort in place. Most rows are drawn in that order."""
    at: cython.Py_ssize_t
    for at in range(1, len(atoms)):
        if atoms[at].left < atoms[at - 1].left:
            atoms.sort(key=_LEFT)
            break
    return atoms


def number_start(atoms: list[Atom]) -> cython.Py_ssize_t:
    """Return where an equation's number starts, as "(2.1a)" after a gap; or else the end."""
    count: cython.Py_ssize_t = len(atoms)
    at: cython.Py_ssize_t
    if count > 2 and atoms[-1].text == ")":
        for at in range(count - 3, max(count - 12, -1), -1):
            if atoms[at].text == "(":
                gap: float = abs(atoms[at].left - atoms[at - 1].right) if at else 1e9
                text: str = "".join([atom.text for atom in atoms[at:]])
                return at if gap > 0.45 * atoms[at].size and NUMBER.fullmatch(text) else count
    return count


def join_glyphs(glyphs: list[Atom], body: float) -> list[Atom]:
    """Make one atom of each symbol that is drawn as several glyphs, and number the atoms."""
    atoms: list[Atom] = []
    for atom in _in_turn(glyphs[:]):
        text: str = _joint_symbol(atoms[-1], atom) if atoms and atom.role != WORD else ""
        members: list[Atom] | None = (atoms[-1].members or atoms[-1:]) if text else None
        if not text and len(atoms) > 1 and (text := _dots(atoms[-2], atoms[-1], atom)):
            members = [atoms.pop(-2), atoms[-1]]
        if members is not None:
            lowest: float = max(atoms.pop().axis, atom.axis)
            atom = unite([*members, atom], None)
            atom.text, atom.role, atom.axis = text, role_of(text), lowest
        atom.first = atom.last = len(atoms)
        atoms.append(atom)
    for atom in atoms:
        if atom.maths and atom.role != LETTER and atom.role != WORD and _is_grown(atom, body):
            atom.text = PIECES.get(atom.text, atom.text) or "|"
            atom.role, atom.tall = role_of(atom.text), True
            if atom.role != CLOSE and atom.role != LARGE and atom.first + 1 < len(atoms):
                _restore_top(atom, atoms[max(atom.first - 1, 0)], atoms[atom.first + 1])
            atom.axis, atom.size = (atom.top + atom.bottom) / 2, min(atom.size, body)
    return atoms


@cython.cfunc
def _in_turn(glyphs: list[Atom]) -> list[Atom]:
    """PDFium sorts a ∑ or √ that opens a line into the line above, where its origin is."""
    at: cython.Py_ssize_t
    for at in range(len(glyphs) - 2, -1, -1):
        atom: Atom = glyphs[at]
        after: Atom = glyphs[at + 1]
        is_ordinary: cython.bint = after.top <= after.axis and after.role != ACCENT
        if not (atom.maths and is_ordinary) or after.size < atom.size:
            continue
        hangs: cython.bint = atom.axis < atom.top < atom.bottom - 0.7 * atom.size
        hangs &= not (at and glyphs[at - 1].text in PIECES)
        if hangs and 0.4 * atom.size < atom.top - after.axis < atom.size:
            end: cython.Py_ssize_t = at + 1
            while end < min(len(glyphs), at + 200) and glyphs[end].axis < atom.top:
                end += 1
            glyphs[at:end] = [*glyphs[at + 1 : end], atom]
    return glyphs


@cython.cfunc
def _is_grown(atom: Atom, body: float) -> cython.bint:
    """Tell a glyph that hangs from its origin or is scaled to fit: only its ink places it."""
    height: float = atom.bottom - atom.top
    if height > TALL * min(atom.size, body) or (atom.top > atom.axis and height > 0.7 * atom.size):
        return atom.text not in ("⋮", "⋱")
    return atom.role == LARGE or atom.text == "√" or atom.text == UNKNOWN


@cython.cfunc
def _restore_top(atom: Atom, before: Atom, after: Atom) -> None:
    """Of a bracket in pieces, Typst gives only the lowest as text. Its neighbours show its top."""
    size: float = atom.size
    if atom.axis < atom.bottom - 0.5 * size:  # such a piece stands on its origin
        return
    if 0 < after.left - atom.left < 4 * size and 0 < atom.top - after.axis < 20 * size:
        atom.top = after.top - 0.2 * size if after.size == size else atom.top
    is_level: cython.bint = before.size == size and not before.tall and atom.text != "√"
    if is_level and 0 < atom.left - before.left < 4 * size and atom.top - before.axis < 10 * size:
        atom.top = min(atom.top, 2 * before.axis - atom.bottom)


@cython.cfunc
def _joint_symbol(before: Atom, atom: Atom) -> str:
    """Return the symbol that two glyphs draw together, or ""."""
    size: float = atom.size
    count: cython.Py_ssize_t = len(before.members) if before.members else 1
    if before.role == ACCENT and before.text in ("⏞", "⏟") and atom.text in ("⏞", "⏟", UNKNOWN):
        # TeX's brace is four tips, with rules or further glyphs between them.
        is_level: cython.bint = abs(before.top - atom.top) < size / 2
        return before.text if is_level and atom.right - atom.left < size and count < 200 else ""
    if before.role == STOP and before.text == ":" and atom.text == "=":
        return "≔" if abs(atom.left - before.right) < 0.1 * size else ""
    if before.role == WORD or not (before.maths or atom.maths or atom.text == "=") or count > 200:
        return ""
    if atom.left > before.right - OVERLAP * size and before.text not in ("↦", NEGATION):
        return ""
    if abs(atom.left - before.left) < 0.2 * size and abs(atom.top - before.top) > 0.1 * size:
        gap: float = max(atom.top - before.bottom, before.top - atom.bottom) / size
        alike: cython.bint = atom.text == before.text and atom.text in "|∣‖∥()[]{}√" and gap < 0.05
        if alike or (gap < 0.6 and (atom.text in PIECES or before.text in PIECES)):
            return PIECES.get(before.text, before.text) or PIECES.get(atom.text) or atom.text
    if abs(atom.axis - before.axis) > 0.7 * size or atom.right < before.left - 0.2 * size:
        return ""
    pair: str = before.text + atom.text
    if NEGATION in (before.text, atom.text):
        return pair.replace(NEGATION, "") + NEGATION
    return OVERLAPS.get(pair, "") if abs(atom.size - before.size) < 0.1 * size else ""


@cython.cfunc
def _dots(first: Atom, second: Atom, third: Atom) -> str:
    across: float = second.left - first.left
    down: float = second.axis - first.axis
    if abs(third.left - second.left - across) + abs(third.axis - second.axis - down) > 0.5:
        return ""
    if abs(across) + abs(down) > first.size or first.text not in (".", "·", "⋅"):
        return ""
    if not first.text == second.text == third.text:
        return ""
    if abs(down) > 1:
        return "⋱" if abs(across) > 1 else "⋮"
    return "…" if first.text == "." else "⋯"
