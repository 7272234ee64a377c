"""Gather a page's atoms into lines, and find the formulas among the words of each."""

from __future__ import annotations

import cython

from doc2dict.formulas import symbols
from doc2dict.formulas.atoms import Atom, left_to_right
from doc2dict.formulas.measures import QUAD, SMALLER, SPACE
from doc2dict.formulas.rows import is_script, main_atom

TOUCH = cython.declare(cython.double, 0.13)  # of the type's size: less than a thin space


@cython.no_gc
@cython.cclass
class Term:
    """Atoms with no space among them. `head` and `tail` are the first and last that are no scripts.

    `kind` is "maths", "prose", or "either" for what only its neighbours decide, such as a number.
    """

    def __init__(self, atom: Atom, gap: float) -> None:
        self.atoms = [atom]
        self.head = self.tail = atom
        self.gap = gap  # before it, as a share of the type's size
        self.kind = "prose"
        self.depth = 0  # how many more brackets it opens than it closes


@cython.no_gc
@cython.cclass
class TextLine:
    """Atoms along one axis, with their scripts."""

    def __init__(self, atom: Atom) -> None:
        self.atoms = [atom]
        self.main = atom
        self.box = Atom("", atom.word, atom.left, atom.right, atom.top, atom.bottom)
        self.terms: list[Term] = []
        self.formulas: list[list[Atom]] = []
        self.words = 0  # of prose
        self.number = ""  # an equation's, with these atoms
        self.number_atoms: list[Atom] = []


def make_lines(atoms: list[Atom]) -> list[TextLine]:
    atom: Atom
    lines: list[TextLine] = []
    line: TextLine | None = None
    for atom in atoms:
        if line is None or not _goes_on(line, atom):
            line = TextLine(atom)
            lines.append(line)
        else:
            line.atoms.append(atom)
            line.box.cover(atom)
            if line.main.size < SMALLER * atom.size and not atom.tall:
                line.main = atom
    return lines


@cython.cfunc
def _goes_on(line: TextLine, atom: Atom) -> cython.bint:
    main: Atom = line.main
    size: float = max(main.size, atom.size)
    if abs(atom.axis - main.axis) < 0.35 * size:
        return True
    if not line.box.left - size < atom.left < line.box.right + size:
        return False
    if atom.size < SMALLER * main.size or line.atoms[-1].role == "built":
        return line.box.top - 0.35 * size < atom.axis < line.box.bottom + 0.2 * size
    return main.size < SMALLER * atom.size and atom.top - 0.2 * size < main.axis < atom.bottom


def find_formulas(line: TextLine, strong: cython.bint) -> None:
    """`strong` says that the page has a font that is used for nothing but formulas."""
    atom: Atom
    term: Term
    for atom in line.atoms:
        if atom.maths or atom.variable or atom.role == "built" or atom.role == "relation":
            break
    else:
        line.words = len(line.atoms)
        return
    line.main = main_atom(left_to_right(line.atoms))
    line.terms = _terms(line)
    thin: float = _claim_names(line.terms)
    span: list[Term] = []
    depth: cython.int = 0
    for term in line.terms:
        if span and not _is_linked(span[-1], term, depth, thin):
            _close(line, span, strong)
            span, depth = [], 0
        if term.kind == "prose":
            line.words += term.head.role == "word"
        else:
            span.append(term)
            depth = max(depth + term.depth, 0)
    if span:
        _close(line, span, strong)


@cython.cfunc
def _terms(line: TextLine) -> list[Term]:
    atom: Atom
    term: Term | None = None
    terms: list[Term] = []
    right: float = line.box.left
    for atom in line.atoms:
        gap: float = (atom.left - right) / line.main.size
        right = max(right, atom.right)
        if (
            term is not None
            and gap < QUAD
            and is_script(atom, line.main)
            and (gap < SPACE or term.atoms[-1] is not term.tail or term.tail.tall)
        ):
            term.atoms.append(atom)
        elif term is None or gap > TOUCH or _is_prose_sign(atom) or _is_prose_sign(term.tail):
            term = Term(atom, gap)
            terms.append(term)
        else:
            term.atoms.append(atom)
            term.tail = atom
    for term in terms:
        _weigh(term, line.main)
    return terms


@cython.cfunc
def _is_prose_sign(atom: Atom) -> cython.bint:
    """Tell what touches a formula and is no part of it, as in "x-axis" and "nth"."""
    return not atom.maths and atom.text in symbols.PROSE_SIGNS


@cython.cfunc
def _weigh(term: Term, main: Atom) -> None:
    atom: Atom
    worded: cython.bint = False
    maths: cython.bint = False
    signed: cython.bint = False
    for atom in term.atoms:
        if is_script(atom, main):  # what is raised after a word is the mark of a note
            maths |= atom.variable and (atom.axis > main.axis or not worded)
            signed |= atom.axis > main.axis
            continue
        term.depth += (atom.role == "open") - (atom.role == "close")
        signed |= atom.role == "relation" or (atom.role == "open" and worded)
        worded |= atom.role == "word" and atom.text not in symbols.FUNCTIONS
        maths |= atom.variable or atom.role == "built" or atom.role == "large"
    if not _is_prose_sign(term.head):
        term.kind = "maths" if maths else "prose" if worded and not signed else "either"


@cython.cfunc
def _claim_names(terms: list[Term]) -> float:
    """Find the upright words that are part of a formula, by spaces that are not those of words.

    Return the gap below which a space is thinner than the line's spaces between words.
    """
    term: Term
    at: cython.Py_ssize_t
    space: float = 0.0
    for at in range(1, len(terms)):
        tail: Atom = terms[at - 1].tail
        if terms[at].kind == "prose" and tail.role == "word" and tail.text[-1].isalpha():
            space = min(space, terms[at].gap) if space else terms[at].gap
    thin: float = min(max(0.85 * space, SPACE), 0.3) if space else 0.24
    for at in range(len(terms)):
        term = terms[at]
        if (
            term.kind != "prose"
            or term.head.role != "word"
            or term.head.text in symbols.SHORT_WORDS
        ):
            continue
        if at + 1 < len(terms) and terms[at + 1].kind != "prose" and term.tail.text[-1].isalpha():
            after: Term = terms[at + 1]
            if TOUCH < after.gap < min(0.8 * (space or 0.25), 0.2):  # as in "Spec A"
                term.kind = "either"
            elif after.head.role == "relation" and len(after.atoms) == 1 and at + 2 < len(terms):
                alike: cython.bint = (
                    abs(after.gap - terms[at + 2].gap) < 0.04 < 2 * abs(after.gap - space)
                )
                term.kind = "either" if alike and after.gap < 0.6 else "prose"
        if (
            at > 1
            and terms[at - 1].tail.role == "relation"
            and terms[at - 2].kind == "maths"
            and term.gap < 0.6
        ):
            term.kind = "either"
    return thin


@cython.cfunc
def _is_linked(before: Term, term: Term, depth: cython.int, thin: float) -> cython.bint:
    """Tell whether a term goes on with a formula, in which `depth` brackets are open."""
    tail: Atom = before.tail
    head: Atom = term.head
    if term.kind == "prose" or term.gap > QUAD:  # a list of formulas has quads after its commas
        return term.kind == "maths" and tail.text == "," and tail.maths and term.gap < 2.3
    if tail.role == "stop" and term.gap > thin and (not tail.maths or tail.text == "."):
        is_colon: cython.bint = tail.text == ":" and (
            len(before.atoms) == 1 or before.atoms[-2].text == "="
        )
        return is_colon or (depth > 0 and tail.text != ".")
    if tail.role in ("relation", "operator", "open", "large", "stop") or "mod" in (
        tail.text,
        term.tail.text,
    ):
        return True
    if (
        head.role in ("relation", "close", "stop")
        or head.text in "…⋯"
        or _is_lone_sign(term)
        or _is_lone_sign(before)
    ):
        return True
    if term.gap > 0.18 and (_is_article(before) or _is_article(term)):
        return False
    if (
        term.kind == "maths"
        and tail.text in symbols.BUILT_IN
        and ((before.gap < QUAD and term.gap < 0.27) or tail is not before.atoms[-1])
    ):
        return True
    if tail.variable and head.role == "open" and term.gap < 0.24:  # room for the lean of V or Y
        return True
    return depth > 0 or term.gap < thin or before.kind == term.kind == "maths"


@cython.cfunc
def _is_lone_sign(term: Term) -> cython.bint:
    return (
        term.head.role == "operator" or term.head.text in "|∥⋯"
    ) and term.head.text == term.tail.text


@cython.cfunc
def _is_article(term: Term) -> cython.bint:
    letter: Atom = term.head
    return (
        len(term.atoms) == 1
        and letter.role == "letter"
        and not (letter.variable or letter.word.style.bold)
    )


@cython.cfunc
def _close(line: TextLine, span: list[Term], strong: cython.bint) -> None:
    """Keep a span if it is a formula, without the punctuation of the sentence around it."""
    term: Term
    atoms: list[Atom] = [atom for term in span for atom in term.atoms]
    depth: cython.int = sum([term.depth for term in span])
    while atoms:
        first: Atom = atoms[0]
        last: Atom = atoms[-1]
        if (last.text in (".", ",", ";", ":", "?") and (not last.maths or len(atoms) < 3)) or (
            last.role == "close" and depth < 0 and not last.maths
        ):
            depth += atoms.pop().role == "close"
        elif (
            first.role == "stop"
            or first.text in ("•", "∗", "*")
            or (first.role == "open" and depth > 0 and not first.maths)
        ):
            depth -= atoms.pop(0).role == "open"
        else:
            break
    if atoms and _is_formula(atoms, line.main, strong):
        line.formulas.append(atoms)


@cython.cfunc
def _is_formula(atoms: list[Atom], main: Atom, strong: cython.bint) -> cython.bint:
    """Figures are no formula, whatever their signs and units: "±0.5", "3 × 3", "10⁻³", "5 μm"."""
    atom: Atom
    before: Atom | None = None
    variables: cython.int = 0
    letters: cython.int = 0
    signs: cython.int = 0
    relations: cython.int = 0
    maths: cython.bint = False
    for atom in atoms:
        if atom.role == "built":
            return True
        maths |= atom.maths
        if is_script(atom, main):
            variables += atom.variable and before is not None
            signs += atom.axis > main.axis or (atom.maths and atom.role == "letter")
            continue
        # A sign that was set as maths has room beside it.
        is_inner: cython.bint = (
            before is not None
            and atom is not atoms[-1]
            and atom.left - before.right > 0.05 * atom.size
        )
        is_upright: cython.bint = atom.role in ("letter", "word") and not atom.variable
        if is_upright and before is not None and (before.role == "digit" or before.text in "µμ"):
            variables -= before.text in "µμ"  # a unit
        else:
            letters += atom.role == "letter" or atom.text in symbols.FUNCTIONS
        variables += atom.variable
        signs += (is_inner and atom.role in ("operator", "relation")) or atom.node is not None
        relations += is_inner and atom.role == "relation"
        before = atom
    if not strong:  # Symbol is in many a document that has no formula
        return maths and variables > 1 and relations > 0
    if letters:
        return variables > 0 or (signs > 0 and (maths or relations > 0))
    return variables > 0 or (maths and relations > 0 and signs > 1)
