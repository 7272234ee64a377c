"""The pieces that a page's formulas are made of, with their places."""

from __future__ import annotations

from functools import cache
from operator import attrgetter

import cython

from doc2dict.formulas import symbols
from doc2dict.formulas.measures import AXIS
from doc2dict.formulas.tree import Node
from doc2dict.model.geometry import Word

# As shares of the type's size.
TALL = cython.declare(cython.double, 1.12)  # more than an ordinary bracket
OVERLAP = cython.declare(cython.double, 0.08)  # of two glyphs that draw one symbol


@cython.no_gc
@cython.cclass
class Atom:
    """A glyph, a word of text, or something that was put together, such as a fraction.

    `role` is "word", "letter", "digit", "operator", "relation", "large", "open", "close", "stop"
    (punctuation), "accent", "sign" or "built". `top` and `bottom` are those of the ink.
    """

    def __init__(
        self, text: str, word: Word, left: float, right: float, top: float, bottom: float
    ) -> None:
        self.text, self.role, self.word = text, "word", word
        self.left, self.right, self.top, self.bottom = left, right, top, bottom
        self.size = word.style.size
        self.axis = word.baseline - AXIS * self.size  # atoms side by side share it, however tall
        self.first = self.last = 0  # its places in drawing order
        self.maths = False  # it has a glyph of a font for formulas
        self.variable = False  # it has a letter that is set as a variable
        self.tall = False
        self.taken = False  # it is now part of another
        self.levels = 0  # of the structures within it
        self.node: Node | None = None
        self.members: list[Atom] | None = None

    def cover(self, other: Atom) -> None:
        self.left, self.right = min(self.left, other.left), max(self.right, other.right)
        self.top, self.bottom = min(self.top, other.top), max(self.bottom, other.bottom)


@cache
def role_of(text: str) -> str:
    sign = text[0]
    if sign in symbols.ACCENTS:
        return "accent"
    if sign in symbols.LARGE:
        return "large"
    if sign.isalpha() or sign in "∞∂∇∅∆℘":
        return "letter" if len(text) == 1 else "word"
    if sign.isdigit():
        return "digit"
    return "stop" if sign in ".,;:" else symbols.ROLES.get(sign, "sign")


def unite(members: list[Atom], node: Node | None) -> Atom:
    """Return one atom for several, on the axis of the first and of its size."""
    member: Atom = members[0]
    atom: Atom = Atom("", member.word, member.left, member.right, member.top, member.bottom)
    atom.role, atom.node, atom.members = "built", node, members
    atom.size, atom.axis = member.size, member.axis
    atom.first, atom.last = member.first, member.last
    for member in members:
        atom.cover(member)
        atom.first, atom.last = min(atom.first, member.first), max(atom.last, member.last)
        atom.maths |= member.maths
        atom.variable |= member.variable
    return atom


def left_to_right(atoms: list[Atom]) -> list[Atom]:
    """Sort in place, by insertion: few atoms are drawn far from their turn."""
    at: cython.Py_ssize_t
    moves: cython.Py_ssize_t = 0
    for at in range(1, len(atoms)):
        atom: Atom = atoms[at]
        place: cython.Py_ssize_t = at
        while place and atoms[place - 1].left > atom.left:
            atoms[place] = atoms[place - 1]
            place -= 1
        atoms[place] = atom
        moves += at - place
        if moves > 20 * len(atoms):
            atoms.sort(key=attrgetter("left"))
            break
    return atoms


def join_glyphs(glyphs: list[Atom], body: float) -> list[Atom]:
    """Make one atom of each symbol that is drawn as several glyphs, and number the atoms."""
    atom: Atom
    atoms: list[Atom] = []
    for atom in _in_turn(glyphs[:]):
        if atoms and atom.role != "word":
            text: str = _joint_symbol(atoms[-1], atom)
            count: cython.int = 1
            if not text and len(atoms) > 1 and atom.text in (".", "·", "⋅"):
                text, count = _dots(atoms[-2], atoms[-1], atom), 2
            if text:
                members: list[Atom] = [*atoms[-count:], atom]
                del atoms[-count:]
                lowest: float = max(members[0].axis, atom.axis)
                atom = unite(members, None)
                atom.text, atom.role, atom.axis = text, role_of(text), lowest
        atom.first = atom.last = len(atoms)
        atoms.append(atom)
    for atom in atoms:
        if atom.maths and atom.role != "letter" and atom.role != "word" and _is_grown(atom, body):
            atom.text = symbols.PIECES.get(atom.text, atom.text) or "|"
            atom.role, atom.tall = role_of(atom.text), True
            _restore_top(
                atom, atoms[max(atom.first - 1, 0)], atoms[min(atom.first + 1, len(atoms) - 1)]
            )
            atom.axis, atom.size = (atom.top + atom.bottom) / 2, min(atom.size, body)
    return atoms


@cython.cfunc
def _in_turn(glyphs: list[Atom]) -> list[Atom]:
    """PDFium sorts a ∑ or √ that opens a line into the line above, where its origin is."""
    at: cython.Py_ssize_t
    for at in range(len(glyphs) - 2, -1, -1):
        atom: Atom = glyphs[at]
        after: Atom = glyphs[at + 1]
        if atom.maths and atom.top > atom.axis and abs(after.axis - atom.axis) < 0.6 * atom.size:
            if (
                after.axis < atom.top
                and after.size >= atom.size
                and not after.maths
                and after.role == "word"
            ):
                end: cython.Py_ssize_t = at + 1
                while end < min(len(glyphs), at + 200) and glyphs[end].axis < atom.top:
                    end += 1
                glyphs[at:end] = [*glyphs[at + 1 : end], atom]
    return glyphs


@cython.cfunc
def _is_grown(atom: Atom, body: float) -> cython.bint:
    """Tell a glyph that hangs from its origin or is scaled to fit: only its ink places it."""
    if atom.role == "large" or atom.text in ("√", "\ufffd"):
        return True
    height: float = atom.bottom - atom.top
    hangs: cython.bint = atom.top > atom.axis and height > 0.7 * atom.size
    return (hangs or height > TALL * min(atom.size, body)) and atom.text not in "⋮⋱"


@cython.cfunc
def _restore_top(atom: Atom, before: Atom, after: Atom) -> None:
    """Of a bracket in pieces, Typst gives only the lowest as text. Its neighbours show its height."""
    size: float = atom.size
    if atom.role == "close" or atom.role == "large" or atom.axis < atom.bottom - 0.5 * size:
        return
    if (
        0 < after.left - atom.left < 4 * size
        and atom.top - 20 * size < after.axis < atom.top
        and after.size == size
    ):
        atom.top = after.top - 0.2 * size
    if (
        0 < atom.left - before.left < 4 * size
        and before.size == size
        and not before.tall
        and atom.top - 10 * size < before.axis < atom.bottom
    ):
        atom.top = min(atom.top, 2 * before.axis - atom.bottom) if atom.text != "√" else atom.top


@cython.cfunc
def _joint_symbol(before: Atom, atom: Atom) -> str:
    """Return the symbol that two glyphs draw together, or ""."""
    if not (before.maths or atom.maths or atom.text == "=") or before.role == "word":
        return ""
    size: float = atom.size
    if before.text in ("⏞", "⏟") and atom.text in ("⏞", "⏟"):  # TeX's brace has four tips
        is_open: cython.bint = before.right - before.left < size or before.members is not None
        level: cython.bint = abs(before.top - atom.top) < 0.5 * size
        return before.text if is_open and level and _count(before) < 4 else ""
    if before.text + atom.text == ":=" and atom.left - before.right < 0.1 * size:
        return "≔"
    if atom.left > before.right - OVERLAP * size and before.text not in ("↦", symbols.NEGATION):
        return ""
    if abs(atom.left - before.left) < 0.2 * size and abs(atom.top - before.top) > 0.1 * size:
        gap: float = max(atom.top - before.bottom, before.top - atom.bottom) / size
        alike: cython.bint = atom.text == before.text and atom.text in "|∣‖∥()[]{}√" and gap < 0.05
        if alike or (gap < 0.6 and (atom.text in symbols.PIECES or before.text in symbols.PIECES)):
            whole: str = symbols.PIECES.get(before.text, before.text)
            return whole or symbols.PIECES.get(atom.text, atom.text) or before.text
    if abs(atom.axis - before.axis) > 0.7 * size or atom.right < before.left - 0.2 * size:
        return ""
    if symbols.NEGATION in (before.text, atom.text):
        return (before.text + atom.text).replace(symbols.NEGATION, "") + symbols.NEGATION
    joint: str = symbols.OVERLAPS.get(before.text + atom.text, "")
    return joint if abs(atom.size - before.size) < 0.1 * size else ""


@cython.cfunc
def _count(atom: Atom) -> cython.int:
    return 1 if atom.members is None else 1 + _count(atom.members[0])


@cython.cfunc
def _dots(first: Atom, second: Atom, third: Atom) -> str:
    across: float = second.left - first.left
    down: float = second.axis - first.axis
    if not first.text == second.text == third.text or abs(across) + abs(down) > first.size:
        return ""
    if abs(third.left - second.left - across) + abs(third.axis - second.axis - down) > 0.5:
        return ""
    if abs(down) > 1:
        return "⋱" if abs(across) > 1 else "⋮"
    return "…" if first.text == "." else "⋯"
