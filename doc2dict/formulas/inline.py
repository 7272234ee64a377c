"""Gather a page's atoms into lines, and find the formulas among the words of each."""

from __future__ import annotations

from functools import lru_cache

import cython

from doc2dict.formulas.atoms import Atom, left_to_right
from doc2dict.formulas.measures import (
    BUILT,
    CLOSE,
    DIGIT,
    LARGE,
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
from doc2dict.formulas.rows import is_script, main_atom
from doc2dict.formulas.symbols import BUILT_IN, FUNCTIONS, PROSE_SIGNS
from doc2dict.layout.styles import plain_style
from doc2dict.model.runs import Style

_plain_style = lru_cache(maxsize=64)(plain_style)
# As shares of the type's size.
TOUCH = cython.declare(cython.double, 0.13)  # less than a thin space
THIN = cython.declare(cython.double, 0.225)  # a thin space and a letter's lean
TUCKED = cython.declare(cython.double, 0.28)  # more than any letter leans over the next
MOST_TERMS = cython.declare(cython.int, 12)  # between two brackets that hold words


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

    def style(self) -> Style:
        """A formula has the look of the words around it, so that it does not pass for emphasis."""
        for atom in self.atoms[:50]:
            if atom.role == WORD and atom.size == self.main.size and not atom.maths:
                return atom.word.style
        return _plain_style(self.main.size)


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
    if atom.size < SMALLER * main.size or line.atoms[-1].role == BUILT:
        return line.box.top - 0.35 * size < atom.axis < line.box.bottom + 0.2 * size
    return main.size < SMALLER * atom.size and atom.top - 0.2 * size < main.axis < atom.bottom


def find_formulas(line: TextLine, strong: cython.bint) -> None:
    """`strong` says that the page has a font that is used for nothing but formulas."""
    atom: Atom
    term: Term
    for atom in line.atoms:
        if atom.maths or atom.variable or atom.role == BUILT or atom.role == RELATION:
            break
    else:
        line.words = len(line.atoms)
        return
    line.main = main_atom(left_to_right(line.atoms))
    line.terms = _terms(line)
    span: list[Term] = []
    depth: cython.int = 0
    for term in line.terms:
        if span and not _is_linked(span[-1], term, depth):
            _close(line, span, strong)
            span, depth = [], 0
        if term.kind == "prose":
            line.words += term.head.role == WORD
        else:
            span.append(term)
            depth = max(depth + term.depth, 0)
    if span:
        _close(line, span, strong)


@cython.cfunc
def _terms(line: TextLine) -> list[Term]:
    terms: list[Term] = []
    term: Term = Term(line.main, 0.0)
    right: float = line.box.left
    apart: cython.bint = True
    for atom in line.atoms:
        gap: float = (atom.left - right) / line.main.size
        right = max(right, atom.right)
        widest: float = QUAD if term.atoms[-1] is not term.tail or term.tail.tall else SPACE
        if terms and gap < widest and is_script(atom, line.main):
            term.atoms.append(atom)
            continue
        # Some signs touch a formula and are no part of it, as in "x-axis" and "nth".
        is_prose: cython.bint = not atom.maths and len(atom.text) < 3 and atom.text in PROSE_SIGNS
        if gap > TOUCH or is_prose or apart:
            terms.append(term := Term(atom, gap))
            term.kind = "prose" if is_prose else "either"
        else:
            term.atoms.append(atom)
            term.tail = atom
        apart = is_prose
    after_logo: cython.bint = False
    for term in terms:
        is_logo: cython.bint = len(term.atoms) > 2 and _is_logo(term.atoms[0], term.atoms[1])
        if is_logo or (after_logo and term.gap < THIN and term.head.text == "2"):  # as in LaTeX2e
            term.kind = "prose"
        elif term.kind != "prose":
            _weigh(term, line.main)
        after_logo = is_logo
    _take_in_words(terms)
    return terms


@cython.cfunc
def _take_in_words(terms: list[Term]) -> None:
    """Words are part of a formula within a set's braces, or a function's brackets."""
    start: cython.Py_ssize_t = 0
    closing: str = ""
    at: cython.Py_ssize_t
    for at in range(len(terms)):
        term: Term = terms[at]
        if closing and term.depth < 0 and at - start <= MOST_TERMS:
            if closing in [atom.text for atom in term.atoms]:
                for term in terms[start : at + 1]:
                    term.kind = "maths"
            closing = ""
        elif term.kind == "maths" and term.depth > 0:
            start, closing = at, ""
            before: Atom = term.head
            for atom in term.atoms:
                if atom.text == "{" or (atom.text == "(" and before.variable):
                    closing = "}" if atom.text == "{" else ")"
                before = atom


@cython.cfunc
def _weigh(term: Term, main: Atom) -> None:
    worded: cython.bint = False
    maths: cython.bint = False
    signed: cython.bint = False
    for atom in term.atoms:
        if is_script(atom, main):  # what is raised after a word is the mark of a note
            maths |= atom.variable and (atom.axis > main.axis or not worded)
            signed |= atom.axis > main.axis
        elif atom.role == WORD:
            worded |= len(atom.text) > 7 or atom.text not in FUNCTIONS
            maths |= atom.variable
        else:
            term.depth += (atom.role == OPEN) - (atom.role == CLOSE)
            signed |= atom.role == RELATION or (atom.role == OPEN and worded)
            maths |= atom.variable or atom.role == BUILT or atom.role == LARGE
    term.kind = "maths" if maths else "prose" if worded and not signed else "either"


@cython.cfunc
def _is_logo(first: Atom, second: Atom) -> cython.bint:
    """Tell a small capital that is tucked into another, as in LaTeX's logo. No script is."""
    is_tucked: cython.bint = first.right - second.left > TUCKED * first.size
    return is_tucked and not (first.maths or second.maths) and (first.text + second.text).isupper()


@cython.cfunc
def _is_linked(before: Term, term: Term, depth: cython.int) -> cython.bint:
    """Tell whether a term goes on with a formula, in which `depth` brackets are open."""
    tail: Atom = before.tail
    head: Atom = term.head
    if term.kind == "prose" or term.gap > QUAD:  # a list of formulas has quads after its commas
        return term.kind == "maths" and tail.text == "," and tail.maths and term.gap < 2.3
    if tail.role == STOP and term.gap > THIN and (not tail.maths or tail.text == "."):
        is_relation: cython.bint = tail.text == ":" and before.head.role & (STOP | RELATION) != 0
        return is_relation or (depth > 0 and tail.text != ".")
    if tail.role & (RELATION | OPERATOR | OPEN | LARGE | STOP) or _is_operator(before):
        return True
    if head.role & (RELATION | CLOSE | STOP) or _is_operator(term):
        return True
    if term.gap > 0.18 and (_is_article(before) or _is_article(term)):
        return False
    if depth > 0 or term.gap < THIN or before.kind == term.kind == "maths":
        return True
    if tail.variable and head.role == OPEN:
        return term.gap < 0.24  # room for the lean of V or Y
    is_argument: cython.bint = term.kind == "maths" and tail.text in BUILT_IN
    return is_argument and (term.gap < 0.27 or tail is not before.atoms[-1])


@cython.cfunc
def _is_operator(term: Term) -> cython.bint:
    """Tell a sign with a space on each side, which that of "−5" has not."""
    if term.head.role == OPERATOR or term.head.text in ("|", "∥", "⋯", "…"):
        return term.head.text == term.tail.text or term.tail.role == STOP
    return term.tail.text == "mod"


@cython.cfunc
def _is_article(term: Term) -> cython.bint:
    is_letter: cython.bint = len(term.atoms) == 1 and term.head.role == LETTER
    is_letter &= term.kind != "maths"
    return is_letter and not (term.head.variable or term.head.word.style.bold)


@cython.cfunc
def _close(line: TextLine, span: list[Term], strong: cython.bint) -> None:
    """Keep a span if it is a formula, without the punctuation of the sentence around it."""
    atoms: list[Atom] = []
    depth: cython.int = 0
    for term in span:
        atoms += term.atoms
        depth += term.depth
    while atoms:
        first: Atom = atoms[0]
        last: Atom = atoms[-1]
        is_note_mark: cython.bint = first is line.atoms[0] and is_script(first, line.main)
        if (last.role == STOP or last.text == "?") and (not last.maths or len(atoms) < 3):
            atoms.pop()
        elif depth < 0 and last.role == CLOSE and not last.maths:
            atoms.pop()
            depth += 1
        elif depth > 0 and first.role == OPEN and not first.maths:
            del atoms[0]
            depth -= 1
        elif first.role == STOP or first.text in ("•", "∗", "*") or is_note_mark:
            del atoms[0]
        else:
            if _is_formula(atoms, line.main, strong):
                line.formulas.append(atoms)
            return


@cython.cfunc
def _is_formula(atoms: list[Atom], main: Atom, strong: cython.bint) -> cython.bint:
    """Figures are no formula, whatever their signs and units: "±0.5", "3 × 3", "10⁻³", "5 μm"."""
    before: Atom | None = None
    variables: cython.int = 0
    letters: cython.int = 0
    signs: cython.int = 0
    relations: cython.int = 0
    maths: cython.bint = False
    only_words: cython.bint = True  # then italics may be for stress, as in "File → Open"
    for atom in atoms:
        if atom.role == BUILT:
            return True
        maths |= atom.maths
        only_words &= not atom.role & (LETTER | DIGIT | OPEN)
    for atom in atoms:
        if is_script(atom, main):
            variables += atom.variable and before is not None
            signs += atom.axis > main.axis or (atom.maths and atom.role == LETTER)
            if before is not None and before.role == LETTER and before.word.style.bold:
                variables += atom.axis > main.axis or atom.role != DIGIT  # a vector or a matrix
            continue
        variables += atom.variable and (atom.role != WORD or not only_words)
        is_named: cython.bint = atom.role == LETTER or atom.role == WORD
        if before is not None and is_named and not atom.variable:
            variables -= before.text in ("µ", "μ")
            is_named = before.role != DIGIT and before.text not in ("µ", "μ")  # or it is a unit
        letters += is_named and (atom.role == LETTER or atom.text in FUNCTIONS)
        signs += atom.node is not None and atom.role == LETTER
        # A sign that was set as maths has room beside it.
        if before is not None and atom is not atoms[-1] and atom.left > before.right + 0.5:
            signs += atom.role == OPERATOR or atom.role == RELATION
            relations += atom.role == RELATION
        before = atom
    if not strong:  # Symbol is in many a document that has no formula
        return maths and variables > 1 and relations > 0
    if letters:
        return variables > 0 or (signs > 0 and (maths or relations > 0))
    return variables > 0 or (maths and relations > 0 and signs > 1)
