"""Find a page's atoms by their places, and replace several with one."""

from __future__ import annotations

import cython

from doc2dict.formulas.atoms import Atom, unite
from doc2dict.formulas.measures import ACCENT, AXIS
from doc2dict.formulas.tree import Node

BAND = cython.declare(cython.double, 12.0)  # points; atoms are filed by their axes, in such bands
BANDS = cython.declare(cython.int, 128)  # those further down share the first ones
MOST_ATOMS = cython.declare(cython.int, 1000)  # in a band
MOST_LEVELS = cython.declare(cython.int, 12)  # of structures within one another


@cython.cclass
class Places:
    """The atoms are in drawing order. `body` is the size of the page's text."""

    def __init__(self, atoms: list[Atom], body: float) -> None:
        self.atoms, self.body = atoms, body
        self.bands: list[list[Atom]] = [[] for _ in range(BANDS)]
        for atom in atoms:
            self.file(atom)

    def file(self, atom: Atom) -> None:
        band: list[Atom] = self.bands[_band(atom.axis) % BANDS]
        if len(band) < MOST_ATOMS and atom.levels < MOST_LEVELS and atom.role != ACCENT:
            band.append(atom)

    def add(self, members: list[Atom], node: Node, axis: float, size: float) -> Atom:
        atom: Atom = unite(members, node)
        atom.axis, atom.size = axis, size
        for member in members:
            member.taken = True
            atom.levels = max(atom.levels, member.levels + 1)
        self.atoms[atom.first] = atom
        self.file(atom)
        return atom

    def within(self, top: float, left: float, bottom: float, right: float) -> list[Atom]:
        """Return the free atoms whose middles are in a box."""
        found: list[Atom] = []
        key: cython.int
        for key in range(_band(top), min(_band(bottom) + 1, _band(top) + BANDS)):
            band: list[Atom] = self.bands[key % BANDS]
            for atom in band:
                middle: float = (atom.left + atom.right) / 2
                if left < middle < right and top < atom.axis < bottom and not atom.taken:
                    found.append(atom)
        return found

    def beside(
        self, edge: float, side: cython.int, left: float, right: float, gap: float
    ) -> list[Atom]:
        """Return the nearest row above (-1) or below (1) a height, if it is within `gap`."""
        far: float = edge + side * 4 * self.body
        found: list[Atom] = self.within(min(edge, far), left, max(edge, far), right)
        row: list[Atom] = []
        reach: float = gap
        for atom in found:
            reach = min(reach, distance(atom, edge, side))
        while reach < gap or row:
            rest: list[Atom] = []
            for atom in found:
                if distance(atom, edge, side) > reach:
                    rest.append(atom)
                    continue
                row.append(atom)
                ink: float = (atom.bottom - edge if side > 0 else edge - atom.top) - 0.1 * atom.size
                reach = max(reach, ink, side * (atom.axis - edge) + AXIS * atom.size)
            if len(rest) == len(found):
                break
            found = rest
        return row


def distance(atom: Atom, edge: float, side: cython.int) -> float:
    """Return how far an atom is from a height. A minus sign counts as high as a small letter."""
    if side > 0:
        return min(atom.top, atom.axis - 0.2 * atom.size) - edge
    return edge - max(atom.bottom, atom.axis + AXIS * atom.size)


@cython.cfunc
def _band(height: float) -> cython.int:
    return int(height / BAND) if 0 < height < 1e9 else 0
