"""How a document sets its running text, and which of its lines stand out from that."""

from __future__ import annotations

from typing import Any

import cython

from doc2dict.lexicon.numbering import Number
from doc2dict.lexicon.sentences import has_letter, in_capitals, width
from doc2dict.mappings.rules import StyleTest
from doc2dict.model.lines import Line, Traits
from doc2dict.model.runs import Run, Style
from doc2dict.structure.records import Look

PARAGRAPH = 150  # characters: longer than nearly all titles, so surely running text
LARGER = 1.06  # sizes closer than this are rounding, or another font's idea of the same size
LARGE = 1.15  # from here on, size alone makes a title
SMALLER = 0.92
SHORTEST_LABEL = 4  # characters: a bold "1." or "(a)" alone marks a list
SPECK = 2.0  # points: too small to read
PROSE_SHARE = 0.04  # a face with this much of the running text does not stand out
# Short lines decide the body style only where there are no paragraphs, and bold ones hardly then.
SHORT_LINE_SHARE = 1 / 16
SHORT_TITLE_SHARE = 1 / 64

Face = tuple[float, str, int]


def main_style(line: Line) -> Style:
    """Return the style of a line's longest legible run."""
    best: Run = line.runs[0]
    if len(line.runs) == 1:
        return best.style
    run: Run
    for run in line.runs:
        if len(run.text) > len(best.text) and run.style.size > SPECK:
            best = run
    return best.style


@cython.cfunc
def ink(color: cython.int) -> cython.int:
    """Return a colour, with all near-blacks as black."""
    return color if color & 0xC0C0C0 else 0


def passes(test: StyleTest, line: Line, style: Style, caps: bool) -> bool:
    """Tell whether a line is set as a mapping's rule asks."""
    pairs = (
        (test.bold, style.bold),
        (test.italic, style.italic),
        (test.underline, style.underline),
        (test.caps, caps),
        (test.align, line.align),
        (test.color, style.color),
    )
    for wanted, found in pairs:
        if wanted is not None and wanted != found:
            return False
    size = round(style.size, 1)
    return bool((test.min_size or 0) <= size <= (test.max_size or size))


@cython.cfunc
def is_wording(run: Run) -> cython.bint:
    """Tell a run of words from a mark, a stop or a speck, whose style says nothing."""
    return not run.style.script and run.style.size > SPECK and has_letter(run.text)


class Typography:
    """The body style of one document, and the looks of its titles."""

    def __init__(self, lines: list[Line], traits: Traits) -> None:
        self.typeset = traits.typeset  # in markup, a change of font is mostly an accident
        amounts: dict[Style, float] = {}
        paragraphs: dict[Style, int] = {}
        paragraph: cython.Py_ssize_t = PARAGRAPH
        for line in lines:
            if line.runs and not line.set_aside and line.hint != "code":
                style = main_style(line)
                length: cython.Py_ssize_t = len(line.text)
                amount: float = length
                if length < paragraph:
                    amount *= SHORT_TITLE_SHARE if style.bold else SHORT_LINE_SHARE
                if length >= 2 * paragraph and not (style.bold or style.italic):
                    paragraphs[style] = paragraphs.get(style, 0) + 1
                amounts[style] = amounts.get(style, 0.0) + amount / (1 + style.bold + style.italic)
        faces: dict[Face, float] = {}
        for style, amount in amounts.items():
            faces[self.face_of(style)] = faces.get(self.face_of(style), 0.0) + amount
        enough = max(PROSE_SHARE * sum(faces.values()), PARAGRAPH)
        self.body: Style = Style(12.0)
        if amounts:
            commonest = max(faces, key=faces.__getitem__)
            alike = [style for style in amounts if self.face_of(style) == commonest]
            self.body = max(alike, key=amounts.__getitem__)
        # All in one size and weight, as on a typewriter.
        self.typed = len(faces) == 1 and not any(style.bold for style in amounts)
        self.prose: set[Face] = {face for face, amount in faces.items() if amount >= enough}
        self.prose.update(
            [self.face_of(style) for style, count in paragraphs.items() if count >= 3]
        )
        self.body_face = self.face_of(self.body)
        self.prose.add(self.body_face)
        self.emphases: dict[Style, bool] = {}
        self.looks: dict[tuple[object, ...], Look] = {}

    def face_of(self, style: Style) -> Face:
        return round(style.size * 2) / 2, style.font if self.typeset else "", ink(style.color)

    def is_small(self, style: Style) -> cython.bint:
        return style.size < self.body.size * SMALLER

    def is_large(self, style: Style) -> cython.bint:
        return style.size > self.body.size * LARGER and self.face_of(style) not in self.prose

    def is_emphatic(self, style: Style) -> cython.bint:
        known = self.emphases.get(style)
        if known is None:
            body = self.body
            size, font, color = self.face_of(style)
            other_face = (
                (size, font, color) not in self.prose
                and not style.mono
                and not self.is_small(style)
                and (font, color) != self.body_face[1:]
            )
            known = self.emphases[style] = bool(
                (style.bold and not body.bold)
                or (style.italic and not body.italic)
                or style.underline
                or style.caps
                or self.is_large(style)
                or other_face
            )
        return known

    def emphasis_end(self, line: Line, label_end: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Return how far emphasis reaches from the start of a line, whose label may be plain."""
        end: cython.Py_ssize_t = 0
        at: cython.Py_ssize_t = 0
        run: Run
        for run in line.runs:
            at += len(run.text)
            if self.is_emphatic(run.style):
                end = at
            elif at > label_end + 1 and is_wording(run):
                return end
        return at if end > label_end or end == at else end

    def title_style(self, line: Line, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> Style:
        """Return the style of most of a stretch, or of its capitals if it fakes small ones."""
        best: Run = line.runs[0]
        largest: Run = best
        most: cython.Py_ssize_t = 0
        at: cython.Py_ssize_t = 0
        run: Run
        for run in line.runs:
            if at >= end:
                break
            share: cython.Py_ssize_t = min(at + len(run.text), end) - max(at, start)
            at += len(run.text)
            if share > SHORTEST_LABEL and run.style.bold and run.style.italic:
                share = SHORTEST_LABEL  # a bold title may hold a long name in italics
            if share > most and run.style.size > SPECK:
                best, most = run, share
            if share > 0 and run.style.size > largest.style.size and run.text.isupper():
                largest = run
        faked: cython.bint = largest is not best and best.text.isupper() and largest.text.isupper()
        return largest.style if faked and largest.style.size > best.style.size else best.style

    def look_of(self, line: Line, cut: cython.Py_ssize_t, number: Number | None) -> Look:
        """Return the look of the title that ends at `cut`: that of its caption, or of its label."""
        start: cython.Py_ssize_t = 0 if number is None or number.end >= cut else number.end
        end: cython.Py_ssize_t = min(self.emphasis_end(line, start), cut)
        # The font that stands in for a wide script often has no bold.
        mostly: cython.bint = end * 2 >= cut or (end > 0 and width(line.text[end:cut]) > cut - end)
        emphatic: cython.bint = end > start + 1 and mostly
        if start and not emphatic and start - 1 <= end <= start + 1 and start > SHORTEST_LABEL:
            emphatic, start = True, 0  # "**Item 1.** Business"
        style = self.title_style(line, start, end if emphatic else cut)
        run_in: cython.bint = cut < len(line.text)
        caps: cython.bint = style.caps or in_capitals(line.text[start:cut])
        centered: cython.bint = line.align == "center" and not run_in
        key = (style, caps + 2 * centered + 4 * run_in + 8 * emphatic)
        look = self.looks.get(key)
        if look is None:
            size, font, color = self.face_of(style)
            traits = (size, style.bold, style.italic, style.underline, bool(caps), color, font)
            place = (bool(centered), bool(run_in), bool(emphatic))
            look = self.looks[key] = self.intern(traits + place)
        return look

    def variant(self, look: Look, caps: bool, centered: bool) -> Look:
        """Return the look that differs from this one only in capitals and alignment."""
        traits = (look.size, look.bold, look.italic, look.underline, caps, look.color, look.font)
        return self.intern((*traits, centered, look.run_in, look.emphatic))

    def intern(self, traits: tuple[Any, ...]) -> Look:
        if traits not in self.looks:
            self.looks[traits] = Look(*(*traits, traits[0] > self.body.size * LARGE))
        return self.looks[traits]
