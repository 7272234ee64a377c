"""Make each formula of a page one word, so that layout need know nothing of its parts."""

from __future__ import annotations

import cython

from doc2dict.formulas.atoms import Atom, join_glyphs, unite
from doc2dict.formulas.displays import find_displays, read_display
from doc2dict.formulas.inline import TextLine, find_formulas, make_lines
from doc2dict.formulas.latex import tagged, to_latex
from doc2dict.formulas.measures import AXIS, CLOSE, DIGIT, LETTER, OPERATOR, RELATION, SPACE, WORD
from doc2dict.formulas.plain import to_text
from doc2dict.formulas.rows import is_script, read_row
from doc2dict.formulas.stacks import stack
from doc2dict.formulas.symbols import UNKNOWN
from doc2dict.formulas.tree import Node
from doc2dict.layout.styles import formula_style
from doc2dict.model.geometry import Page, Shape, Word
from doc2dict.model.runs import Style

THICKEST_BAR = cython.declare(cython.double, 1.15)  # points
MOST_BARS = cython.declare(cython.int, 1500)  # a page with more is a drawing, or a grid


def set_formulas(
    page: Page, words: list[Word], glyphs: list[Atom], strong: cython.bint
) -> list[Word]:
    """Return the words, with one for each formula in place of its parts. Its bars leave the page.

    `glyphs` are the words as atoms. `strong` says that some are of a font for formulas alone.
    """
    shape: Shape
    body: float = _usual_size(glyphs)
    rules: list[Shape] = []
    for shape in page.shapes:
        if shape.bottom - shape.top < THICKEST_BAR and shape.right - shape.left > 2:
            rules += [shape] * (shape.kind != "curve" and len(rules) < MOST_BARS)
    atoms: list[Atom] = stack(join_glyphs(glyphs, body), rules, body, strong)
    for atom in atoms:  # where one formula is beyond doubt, lesser signs count too
        strong |= atom.members is not None and atom.variable and atom.maths
    lines: list[TextLine] = make_lines(atoms)
    for line in lines:
        find_formulas(line, strong)
    bars: set[Shape] = set()
    rows: list[TextLine]
    for rows in find_displays(lines, rules):
        _set_display(rows, bars)
    at: cython.Py_ssize_t
    for at in range(len(lines)):
        for atoms in lines[at].formulas:
            _set_inline(atoms, lines[at], lines[min(at + 1, len(lines) - 1)], bars)
    if bars:
        page.shapes = [shape for shape in page.shapes if shape not in bars]
    return _replaced(words, glyphs)


@cython.cfunc
def _usual_size(atoms: list[Atom]) -> float:
    """Return the size of most of the text, by Boyer and Moore's vote."""
    size: float = 10.0
    lead: cython.Py_ssize_t = 0
    for atom in atoms:
        lead += len(atom.text) if atom.size == size else -len(atom.text)
        if lead < 0:
            size, lead = atom.size, -lead
    return size


@cython.cfunc
def _set_display(rows: list[TextLine], bars: set[Shape]) -> None:
    whole: Atom = unite([atom for line in rows for atom in line.atoms + line.number_atoms], None)
    nodes: list[Node] = read_display(rows)
    number: str = "".join([line.number for line in rows])
    style: Style = formula_style(rows[0].style(), tagged(to_latex(nodes), number), True)
    word: Word = _set(whole, f"{to_text(nodes)} {number}".strip(), style, rows[0], bars)
    word.top, word.bottom = min(word.top, whole.top), max(word.bottom, whole.bottom)
    for line in rows:
        line.formulas = []


@cython.cfunc
def _set_inline(atoms: list[Atom], line: TextLine, below: TextLine, bars: set[Shape]) -> None:
    """A formula that runs on to the next line is a word on each, and both have its style."""
    whole: Atom = unite(atoms, None)
    nodes: list[Node] = read_row(atoms)
    rest: list[Atom] = _rest(atoms[-1], line, below) if atoms[-1] is line.atoms[-1] else []
    more: list[Node] = read_row(rest)
    style: Style = whole.word.style  # a fraction in a recipe is only text
    if whole.maths or whole.variable or len(atoms) > 1:
        style = formula_style(line.style(), to_latex(nodes + more), False)
    if rest:
        _set(unite(rest, None), to_text(more), style, below, bars)
    _set(whole, to_text(nodes), style, line, bars)


@cython.cfunc
def _rest(last: Atom, line: TextLine, below: TextLine) -> list[Atom]:
    """Take from the next line the rest of a formula that breaks after an operator."""
    if not last.role & (RELATION | OPERATOR) or is_script(last, line.main) or not below.atoms:
        return []
    if below.atoms[0].used or not 0 < below.main.axis - line.main.axis < 2.5 * last.size:
        return []
    if below.formulas and below.formulas[0][0] is below.atoms[0]:
        return below.formulas.pop(0)
    rest: list[Atom] = []
    for atom in below.atoms:  # figures are no formula by themselves
        if atom.role & (WORD | LETTER) or (rest and atom.left > rest[-1].right + SPACE * atom.size):
            break
        rest.append(atom)
    while rest and not rest[-1].role & (DIGIT | CLOSE):
        rest.pop()
    return [] if below.formulas and below.formulas[0][0] in rest else rest


@cython.cfunc
def _set(whole: Atom, text: str, style: Style, line: TextLine, bars: set[Shape]) -> Word:
    """Give a formula's word to one of its glyphs."""
    first: Atom = _use(whole, bars)
    word: Word = _word(first, text or UNKNOWN, style, line.main.axis + AXIS * line.main.size)
    word.left, word.right, first.formula = whole.left, whole.right, word
    for atom in line.atoms[:200]:  # room for the lean of a last letter is no space before a stop
        if -0.1 < atom.left - word.right < 0.3 * atom.size and atom.text[0] in ".,;:)-":
            word.right, atom.word.spaced = atom.left, False
    return word


@cython.cfunc
def _use(atom: Atom, bars: set[Shape]) -> Atom:
    """Mark an atom and all within it as part of a formula. Return its first glyph."""
    atom.used = True
    if atom.bar is not None:
        bars.add(atom.bar)
    first: Atom = atom
    for member in atom.members or ():
        glyph: Atom = _use(member, bars)
        first = glyph if first is atom else first
    return first


@cython.cfunc
def _word(atom: Atom, text: str, style: Style, baseline: float) -> Word:
    old: Word = atom.word
    top: float = baseline - 0.8 * style.size
    spaced: cython.bint = old.spaced and atom.left <= old.left + 1
    word: Word = Word(
        text, style, top, atom.left, top + style.size, atom.right, baseline, old.chunk, spaced
    )
    word.tag = old.tag
    return word


@cython.cfunc
def _replaced(words: list[Word], glyphs: list[Atom]) -> list[Word]:
    """A word may be only partly in a formula, as the ")," after "f(x" is."""
    result: list[Word] = []
    end: cython.Py_ssize_t = 0
    for word in words:
        start: cython.Py_ssize_t = end
        touched: cython.bint = False
        while end < len(glyphs) and glyphs[end].word is word:
            touched |= glyphs[end].used
            end += 1
        if not touched:
            result.append(word)
            continue
        rest: Word | None = None
        for atom in glyphs[start:end]:
            if atom.formula is not None:
                result.append(atom.formula)
            if atom.used:
                rest = None
            elif rest is None:
                result.append(rest := _word(atom, atom.text, word.style, word.baseline))
            else:
                rest.text, rest.right = rest.text + atom.text, atom.right
    return result
