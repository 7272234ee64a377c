"""Read atoms that stand side by side, with their scripts; and rows of them, as a matrix."""

from __future__ import annotations

from bisect import bisect, insort
from itertools import pairwise

import cython

from doc2dict.formulas import symbols
from doc2dict.formulas.atoms import Atom, left_to_right, role_of
from doc2dict.formulas.measures import (
    BUILT,
    LETTER,
    OPEN,
    OPERATOR,
    QUAD,
    RELATION,
    SMALLER,
    SPACE,
    STOP,
    WORD,
)
from doc2dict.formulas.tree import DEEPEST, Node, table, tokens

# As shares of the type's size.
LEVEL = cython.declare(cython.double, 0.14)  # a script's axis is further from its base's
WIDE_SPACE = cython.declare(cython.double, 0.3)
COLUMN_GAP = cython.declare(cython.double, 0.42)  # more than the space beside a relation
ROW_GAP = cython.declare(cython.double, 0.6)  # between axes
_GAP = Node("text", " ", [])


def main_atom(atoms: list[Atom]) -> Atom:
    """Return an atom that is no script: the first, unless a larger one follows."""
    atom: Atom
    main: Atom = atoms[0]
    for atom in atoms:
        if main.size < SMALLER * atom.size and not atom.tall:
            is_glyph: cython.bint = main.role != BUILT and not main.tall
            main = atom if is_glyph or abs(atom.axis - main.axis) < LEVEL * atom.size else main
    return main


def is_script(atom: Atom, main: Atom) -> cython.bint:
    shift: float = (atom.axis - main.axis) / main.size
    if atom.size > SMALLER * main.size:  # only the smallest type has scripts of its own size
        return abs(shift) > (LEVEL if main.size < 7 else 2 * LEVEL) and not atom.tall
    if atom.role == BUILT or atom.tall:
        return abs(shift) > LEVEL
    on_baseline: float = 0.25 * (1 - atom.size / main.size)  # where smaller text would stand
    return abs(shift) > 0.02 and abs(shift - on_baseline) > 0.03


def read_row(atoms: list[Atom], depth: cython.int = 0) -> list[Node]:
    nodes: list[Node] = []
    if not atoms:
        return nodes
    left_to_right(atoms)
    main: Atom = main_atom(atoms)
    count: cython.Py_ssize_t = len(atoms)
    at: cython.Py_ssize_t = 0
    right: float = atoms[0].left
    while at < count:
        atom: Atom = atoms[at]
        before: float = (atom.left - right) / main.size
        if before > QUAD:
            nodes.append(_GAP)
        elif before > WIDE_SPACE and atom.role & (LETTER | OPEN) and nodes:
            nodes += [] if _is_sign(nodes[-1]) else [Node("symbol", " ", [])]
        if atom is main or depth > DEEPEST or not is_script(atom, main):
            at += 1
            right = atom.right
            after: float = (atoms[at].left - right) / main.size if at < count else 0.0
            _add(nodes, atom, before, after)
            continue
        below: list[Atom] = []
        above: list[Atom] = []
        while at < count:
            atom = atoms[at]
            side: list[Atom] = above if atom.axis < main.axis else below
            is_level: cython.bint = abs(atom.axis - main.axis) < LEVEL * main.size
            if is_level and atom.size < 0.65 * main.size and not (above and below):
                side = above or below or side  # the script of a script may be level with the base
            elif not is_script(atom, main):
                break
            side.append(atom)
            right = max(right, atom.right)
            at += 1
        touches_next: cython.bint = at < count and atoms[at].left - right < 0.1 * main.size
        base: list[Node] = [nodes.pop()] if nodes and not (before > SPACE and touches_next) else []
        parts = [base, read_row(below, depth + 1), read_row(above, depth + 1)]
        nodes.append(Node("scripts", "", parts))
    return nodes


@cython.cfunc
def _add(nodes: list[Node], atom: Atom, before: float, after: float) -> None:
    """`before` and `after` are the gaps beside the atom, which tell words from names."""
    text: str = atom.text
    if atom.node is not None:
        nodes.append(atom.node)
    elif atom.role == WORD or (atom.role == LETTER and not atom.variable):
        _add_word(nodes, atom, before, after)
    else:
        if text in ("|", "∣", "∥", "‖"):  # spaces tell a relation from a bracket
            text = "|‖∣∥"[(text in "∥‖") + 2 * (before > SPACE and after > SPACE)]
        elif text == "\\":
            text = "∖"
        elif atom.role == LETTER and atom.word.style.bold:
            text = symbols.in_alphabet(text, "BOLD ITALIC" if atom.word.style.italic else "BOLD")
        nodes.append(Node("symbol", text, []))


@cython.cfunc
def _add_word(nodes: list[Node], atom: Atom, before: float, after: float) -> None:
    text: str = atom.text
    last: Node = nodes[-1] if nodes else _GAP
    ending: str = " " if after > SPACE else ""
    opening: str = " " if before > SPACE and not _is_sign(last) else ""
    if last.kind == "text" and last.text.endswith(" ") and last.text != " ":
        last.text += text + ending
    elif text in symbols.FUNCTIONS:
        nodes.append(Node("name", text, []))
    elif last.kind == "name" and before < 0.1 and last.text not in symbols.FUNCTIONS:
        last.text += text
    elif atom.word.style.bold and len(text) < 3:
        nodes += tokens(text, False, "BOLD")
    elif atom.word.style.italic and (len(text) == 1 or not (before > SPACE or ending)):
        nodes += tokens(text)
    elif len(text) > 1 and (opening or ending):
        nodes.append(Node("text", opening + text + ending, []))
    else:
        nodes.append(Node("name", text, []))
        nodes += [Node("symbol", " ", [])] * (len(text) > 1 and after > 0.13)


@cython.cfunc
def _is_sign(node: Node) -> cython.bint:
    """Tell what has a space after it already, or needs none."""
    if node.kind == "text":
        return True
    return bool(node.text) and role_of(node.text) & (OPERATOR | RELATION | OPEN | STOP) != 0


def split_rows(atoms: list[Atom]) -> list[list[Atom]]:
    """Return the rows from the top down. Small atoms and punctuation go to the nearest."""
    atom: Atom
    size: float = max([atom.size for atom in atoms if not atom.tall], default=atoms[0].size)
    axes: list[float] = []
    for axis in sorted([a.axis for a in atoms if a.size > SMALLER * size and a.role != STOP]):
        if not axes or axis - axes[-1] > ROW_GAP * size:
            axes.append(axis)
    for atom in atoms:  # a row may have nothing but small fractions
        if atom.role == BUILT and all(abs(atom.axis - axis) > size for axis in axes):
            insort(axes, atom.axis)
    if len(axes) < 2:
        return [atoms]
    borders = [(upper + lower) / 2 for upper, lower in pairwise(axes)]
    rows: list[list[Atom]] = [[] for _ in axes]
    for atom in atoms:
        rows[bisect(borders, atom.axis)].append(atom)
    return [row for row in rows if row]


def read_matrix(rows: list[list[Atom]], most_columns: cython.int) -> Node:
    """Columns are parted where every row has a gap."""
    atom: Atom
    atoms: list[Atom] = left_to_right([atom for row in rows for atom in row])
    size: float = max([atom.size for atom in atoms])
    borders: list[float] = []
    right: float = atoms[0].right
    for atom in atoms:
        if atom.left - right > COLUMN_GAP * size and len(borders) + 1 < most_columns:
            borders.append((atom.left + right) / 2)
        right = max(right, atom.right)
    cells: list[list[list[Atom]]] = [[[] for _ in range(len(borders) + 1)] for _ in rows]
    for row, parts in zip(rows, cells, strict=True):
        for atom in row:
            parts[bisect(borders, atom.left)].append(atom)
    return table("matrix", [[read_row(cell) for cell in parts] for parts in cells])
