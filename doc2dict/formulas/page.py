"""Make each formula of a page one word, so that layout need know nothing of its parts."""

from __future__ import annotations

import cython

from doc2dict.formulas.atoms import Atom, join_glyphs, unite
from doc2dict.formulas.displays import find_displays, read_display
from doc2dict.formulas.inline import TextLine, find_formulas, make_lines
from doc2dict.formulas.measures import AXIS, SPACE
from doc2dict.formulas.plain import to_text
from doc2dict.formulas.rows import is_script, read_row
from doc2dict.formulas.runs import formula_run
from doc2dict.formulas.stacks import Stacks
from doc2dict.formulas.tree import Node
from doc2dict.layout.styles import plain_style
from doc2dict.model.geometry import Page, Shape, Word
from doc2dict.model.runs import Run, Style

THICKEST_BAR = cython.declare(cython.double, 1.15)  # points
MOST_BARS = cython.declare(cython.int, 1500)  # a page with more is a drawing, or a grid


def set_formulas(
    page: Page, words: list[Word], glyphs: list[Atom], strong: cython.bint
) -> list[Word]:
    """Return the words, with one for each formula in place of its parts. Its bars leave the page.

    `glyphs` are the words as atoms. `strong` says that some are of a font for formulas alone.
    """
    shape: Shape
    line: TextLine
    body: float = _usual_size(glyphs)
    rules: list[Shape] = [
        shape
        for shape in page.shapes
        if shape.bottom - shape.top < THICKEST_BAR
        and shape.right - shape.left > 2
        and shape.kind != "curve"
    ][:MOST_BARS]
    atoms, bars = Stacks(join_glyphs(glyphs, body), body, strong).build(rules)
    # Where one formula is beyond doubt, lesser signs count too.
    strong = strong or any(
        [atom.role == "built" and atom.variable and atom.maths for atom in atoms]
    )
    lines: list[TextLine] = make_lines(atoms)
    for line in lines:
        find_formulas(line, strong)
    used: set[Shape] = set(bars.values())
    setter: _Setter = _Setter(bars)
    for rows in find_displays(lines, [shape for shape in rules if shape not in used]):
        setter.add_display(rows)
    setter.add_inline(lines)
    if setter.bars:
        page.shapes = [shape for shape in page.shapes if shape not in setter.bars]
    return setter.replace(words, glyphs) if setter.formulas else words


@cython.cfunc
def _usual_size(atoms: list[Atom]) -> float:
    """Return the size of most of the text, by Boyer and Moore's vote."""
    atom: Atom
    size: float = 10.0
    lead: cython.Py_ssize_t = 0
    for atom in atoms:
        lead += len(atom.text) if atom.size == size else -len(atom.text)
        if lead < 0:
            size, lead = atom.size, -lead
    return size


@cython.final
@cython.cclass
class _Setter:
    formulas: dict[Atom, Word | None]  # for each glyph of a formula; only one of them has its word
    bars_of: dict[Atom, Shape]
    bars: set[Shape]

    def __init__(self, bars_of: dict[Atom, Shape]) -> None:
        self.formulas, self.bars_of, self.bars = {}, bars_of, set()

    @cython.cfunc
    def add_display(self, rows: list[TextLine]) -> None:
        line: TextLine
        atoms: list[Atom] = [atom for line in rows for atom in line.atoms + line.number_atoms]
        number: str = "".join([line.number for line in rows])
        main: Atom = rows[0].main
        run: Run | None = formula_run(read_display(rows), _type_of(rows[0]), True, number)
        if run is not None:
            word: Word = self.add(atoms, run.text, run.style, main)
            box: Atom = unite(atoms, None)
            word.top, word.bottom = min(word.top, box.top), max(word.bottom, box.bottom)
            for line in rows:
                line.formulas = []

    @cython.cfunc
    def add_inline(self, lines: list[TextLine]) -> None:
        """A formula that runs on to the next line is a word on each, and both have its style."""
        at: cython.Py_ssize_t
        for at in range(len(lines)):
            line: TextLine = lines[at]
            for atoms in line.formulas:
                nodes: list[Node] = read_row(atoms)
                rest: list[Atom] = _rest(line, atoms, lines[at + 1]) if at + 1 < len(lines) else []
                more: list[Node] = read_row(rest)
                run: Run | None = formula_run(nodes + more, _type_of(line), False)
                if run is None:
                    continue
                if rest:
                    self.add(rest, to_text(more), run.style, lines[at + 1].main)
                is_figure: cython.bint = len(atoms) == 1 and not (
                    atoms[0].maths or atoms[0].variable
                )
                style: Style = atoms[0].word.style if is_figure and not rest else run.style
                word: Word = self.add(atoms, to_text(nodes) if rest else run.text, style, line.main)
                _close_up(word, line)

    @cython.cfunc
    def add(self, atoms: list[Atom], text: str, style: Style, main: Atom) -> Word:
        box: Atom = unite(atoms, None)
        glyphs: list[Atom] = []
        self.take(box, glyphs)
        first: Atom = glyphs[0]
        baseline: float = main.axis + AXIS * main.size
        top: float = baseline - 0.8 * style.size
        word: Word = Word(
            text or "\ufffd",
            style,
            top,
            box.left,
            top + style.size,
            box.right,
            baseline,
            first.word.chunk,
            False,
        )
        word.spaced, word.tag = (
            first.word.spaced and first.left <= first.word.left + 1,
            first.word.tag,
        )
        self.formulas[first] = word
        return word

    @cython.cfunc
    def take(self, atom: Atom, glyphs: list[Atom]) -> None:
        if atom.members is None:
            glyphs.append(atom)
            self.formulas[atom] = None
            return
        if atom in self.bars_of:
            self.bars.add(self.bars_of[atom])
        for member in atom.members:
            self.take(member, glyphs)

    @cython.cfunc
    def replace(self, words: list[Word], glyphs: list[Atom]) -> list[Word]:
        """A word may be only partly in a formula, as the ")," after "f(x" is."""
        word: Word
        atom: Atom
        touched: set[Word] = {atom.word for atom in self.formulas}
        result: list[Word] = []
        at: cython.Py_ssize_t = 0
        for word in words:
            is_whole: cython.bint = word not in touched
            if is_whole and word.text:
                result.append(word)
            rest: Word | None = None
            while at < len(glyphs) and glyphs[at].word is word:
                atom = glyphs[at]
                at += 1
                if is_whole:
                    continue
                if atom in self.formulas:
                    formula, rest = self.formulas[atom], None
                    if formula is not None:
                        result.append(formula)
                elif rest is None:
                    rest = Word(
                        atom.text,
                        word.style,
                        word.top,
                        atom.left,
                        word.bottom,
                        atom.right,
                        word.baseline,
                        word.chunk,
                        word.spaced and atom.left <= word.left + 1,
                    )
                    rest.tag = word.tag
                    result.append(rest)
                else:
                    rest.text, rest.right = rest.text + atom.text, atom.right
        return result


@cython.cfunc
def _type_of(line: TextLine) -> Style:
    """A formula has the look of the words around it, so that it does not pass for emphasis."""
    atom: Atom
    for atom in line.atoms:
        if atom.role == "word" and atom.size == line.main.size and not atom.maths:
            return atom.word.style
    return plain_style(line.main.size)


@cython.cfunc
def _close_up(word: Word, line: TextLine) -> None:
    """The room that is left for the lean of a last letter is no space before a stop or a hyphen."""
    atom: Atom
    for atom in line.atoms:
        if 0 < atom.left - word.right < 0.3 * atom.size and atom.text[:1] in ".,;:)-":
            word.right = atom.left


@cython.cfunc
def _rest(line: TextLine, atoms: list[Atom], below: TextLine) -> list[Atom]:
    """Take from the next line the rest of a formula that breaks after an operator."""
    last: Atom = atoms[-1]
    if (
        last is not line.atoms[-1]
        or last.role not in ("relation", "operator")
        or is_script(last, line.main)
    ):
        return []
    if not below.atoms or not 0 < below.main.axis - line.main.axis < 2.5 * last.size:
        return []
    if below.formulas and below.formulas[0][0] is below.atoms[0]:
        return below.formulas.pop(0)
    rest: list[Atom] = []
    for atom in below.atoms:  # figures are no formula by themselves
        if atom.role == "word" or (rest and atom.left > rest[-1].right + SPACE * atom.size):
            break
        rest.append(atom)
    while rest and rest[-1].role not in ("digit", "close"):
        rest.pop()
    return [] if below.formulas and below.formulas[0][0] in rest else rest
