"""Turn what is drawn on one page into lines in reading order."""

from __future__ import annotations

import cython

from doc2dict.layout.columns import arrange
from doc2dict.layout.drawn_marks import add_drawn_bullets, read_ticks
from doc2dict.layout.figures import (
    find_obstacles,
    find_pictures,
    galleries,
    stack_labels,
    take_figure_labels,
)
from doc2dict.layout.floats import Float, bounds, box_of, place_floats
from doc2dict.layout.hints import footer_start, footnote_start, mark_captions
from doc2dict.layout.off_column import slanted_lines, take_strays
from doc2dict.layout.paragraphs import Setting, make_paragraphs, measure_leadings
from doc2dict.layout.parts import PageParts, read_parts
from doc2dict.layout.phrases import NO_RULES, make_phrases, phrase_of
from doc2dict.layout.row_traits import is_bullet
from doc2dict.layout.rows import Phrase, Row, block_of, bounds_of, join_close, text_rows, usual_size
from doc2dict.layout.rules import level_rules, mark_struck, mark_underlines
from doc2dict.layout.runs import make_line, mark_small_type
from doc2dict.layout.sections import Column
from doc2dict.layout.tables.finder import find_tables
from doc2dict.layout.tables.rulings import join_rules
from doc2dict.layout.words import is_right_to_left, logical_order
from doc2dict.model.geometry import Page, Shape, Word, main_angle, turn_box, turn_word, turned
from doc2dict.model.lines import Image, Line, Refusal
from doc2dict.model.runs import Box

MARGIN = 0.15  # the share of a page within which an artifact is taken at the author's word
MOST_FIGURES = 200  # on a page; each is held against every turned label
TALL = 0.5  # the share of a page past which a sidebar goes with all of it, not one paragraph


def lay_out(displayed: Page, refused: list[Refusal] | None = None) -> list[Line]:
    """Return a page's lines: running head, body with its floats, footnotes, then the footer.

    What might have been a table, and is read as text, is added to `refused`.
    """
    line: Line
    angle: cython.int = main_angle(displayed)
    page: Page = turned(displayed, angle)
    layout: _Layout = _Layout(page)
    lines: list[Line] = layout.read()
    if angle:
        for line in lines:
            line.box = turn_box(box_of(line), 360 - angle, page.width, page.height)
    if refused is not None:
        for number, box, verdict in layout.refused:
            shown: Box = turn_box(box, -angle % 360, page.width, page.height)
            refused.append(Refusal(number, shown, verdict))
    return lines


@cython.final
@cython.cclass
class _Layout:
    """One page, held so that most of its text is upright.

    A page that reads from right to left is laid out as its mirror image.
    """

    page: Page
    body: float  # the usual size of its type
    mirrored: cython.bint
    mixed: cython.bint  # it has some right-to-left text
    floats: list[Float]
    figures: list[Float]  # those of the floats that hold the labels of a figure
    pictures: list[Box]
    obstacles: list[Box]
    refused: list[Refusal]
    typewritten: cython.bint

    def __init__(self, page: Page) -> None:
        self.page = page
        self.floats, self.figures, self.pictures, self.obstacles = [], [], [], []
        self.refused = []

    @cython.cfunc
    def read(self) -> list[Line]:
        page: Page = self.page
        read_ticks(page)
        rules: list[Shape] = level_rules(page)
        if rules:
            mark_struck(page, rules)
        parts: PageParts = read_parts(page)
        if add_drawn_bullets(page, parts.phrases, False):
            parts = read_parts(page)
        angled: list[Word] = self.survey(page.words)
        phrases, taken = self.take_tables(parts)
        angled = [word for word in angled if word not in taken]
        self.body = usual_size(phrases)
        self.add_figures(parts.charts)
        phrases, strays = take_strays(phrases, self.body, page.number)
        phrases = self.take_figures(phrases, parts.panels)
        add_drawn_bullets(page, phrases, True)
        if rules:
            mark_underlines(rules, phrases)
        margins: list[Line] = self.turned_lines(angled)

        level = join_rules(parts.level.items + galleries(self.pictures))
        parts = parts._replace(level=level, panels=parts.panels + self.pictures)
        if self.mirrored:
            parts = parts._replace(level=NO_RULES, panels=[])
        asides: list[list[Column]] = []
        columns: list[Column] = arrange(self.mirror(phrases), page.height, parts, asides)
        self.obstacles += [
            (c.top, c.left, c.bottom, c.right) for aside in asides[:9] for c in aside
        ]
        flows: list[list[Line]] = self.paragraphs(columns, True)
        for aside in asides:
            self.add_aside(self.paragraphs(aside, False))
        last: list[Line] = flows[-1] if flows else []
        footer: list[Line] = _cut(last, footer_start(last, rules, page.height, self.body))
        notes: list[Line] = self.take_footnotes(flows, rules)
        lines: list[Line] = place_floats(flows, self.floats, page.height)
        lines += notes + margins + strays + footer
        if parts.menu:  # three may be the parts of a letterhead
            lines.insert(0, self.label(parts.menu))
            lines[0].hint = "furniture" if len(parts.menu) > 3 else "navigation"
        _doubt_artifacts(lines, page.height)
        return lines

    @cython.cfunc
    def take_tables(self, parts: PageParts) -> tuple[list[Phrase], set[Word]]:
        """Return the upright phrases, with one for each table, and the words of those tables."""
        word: Word
        phrase: Phrase
        phrases: list[Phrase] = []
        blocks: list[Phrase] = []
        taken: set[Word] = set()
        for table in find_tables(self.page, self.refused, parts):
            line: Line = Line("", [], self.page.number)
            line.table, line.box, line.verdict = table.grid, table.box, table.verdict
            blocks.append(block_of(line, min([word.chunk for word in table.words], default=0)))
            taken.update(table.words)
        for phrase in parts.phrases:
            word = phrase.words[0]
            if word.angle:
                continue
            if not taken or taken.isdisjoint(phrase.words):
                phrases.append(phrase)
            elif not taken.issuperset(phrase.words):
                rest: list[Word] = [word for word in phrase.words if word not in taken]
                phrases.append(phrase_of(rest, phrase.order))
        return blocks + join_close(phrases), taken

    @cython.cfunc
    def survey(self, words: list[Word]) -> list[Word]:
        """Find which way the page reads, and return the words that are not upright."""
        word: Word
        angled: list[Word] = []
        backwards: cython.Py_ssize_t = 0
        typed: cython.Py_ssize_t = 0
        count: cython.Py_ssize_t = 0
        for word in words:
            if word.angle:
                angled.append(word)
            first: cython.Py_UCS4 = word.text[0]
            backwards += is_right_to_left(first)
            typed += word.style.mono
            count += first != "."  # of a leader
        self.typewritten = 2 * typed > len(words)
        self.mixed, self.mirrored = backwards > 0, 3 * backwards > count
        return angled

    @cython.cfunc
    def mirror(self, phrases: list[Phrase]) -> list[Phrase]:
        phrase: Phrase
        width: float = self.page.width
        if self.mirrored:
            for phrase in phrases:
                phrase.left, phrase.right = width - phrase.right, width - phrase.left
        return phrases

    @cython.cfunc
    def take_figures(self, phrases: list[Phrase], panels: list[Box]) -> list[Phrase]:
        """Set pictures and the labels in figures afloat, and return the other phrases."""
        page: Page = self.page
        if not page.pictures and not page.shapes:
            return phrases
        self.pictures = find_pictures(page, phrases)
        if not self.mirrored:
            self.obstacles = find_obstacles(page, self.pictures)
        for box in self.pictures:
            line: Line = Line("", [], page.number)
            line.image, line.box = Image("", ""), box
            self.floats.append(Float([line], box, box[0], False))
        phrases, figures = take_figure_labels(page, self.pictures, panels, phrases, self.body)
        self.add_figures(figures)
        return phrases

    @cython.cfunc
    def add_figures(self, figures: list[list[Phrase]]) -> None:
        for labels in figures:
            lines = _hinted([self.label(stack) for stack in stack_labels(labels)], "figure")
            box = bounds(lines)
            self.figures.append(Float(lines, box, box[0], False))
            self.floats.append(self.figures[-1])

    @cython.cfunc
    def rows(self, phrases: list[Phrase]) -> list[Row]:
        """Return the rows of a column, with their words in the order in which they are read."""
        row: Row
        rows: list[Row] = text_rows(phrases)
        for row in rows:
            mark_small_type(row)
            if self.mixed:
                row.words = logical_order(row.words, self.mirrored)
            if self.mirrored and row.words and is_bullet(row.words[-1]):  # by a Latin item
                row.words.insert(0, row.words.pop())
        return rows

    @cython.cfunc
    def label(self, phrases: list[Phrase]) -> Line:
        rows: list[Row] = self.rows(phrases)
        line: Line = make_line(rows, self.page.number)
        line.box, line.rows = bounds_of(phrases), len(rows)
        return line

    @cython.cfunc
    def paragraphs(self, columns: list[Column], main: cython.bint) -> list[list[Line]]:
        """Return the lines of each column."""
        column: Column
        line: Line
        page: Page = self.page
        rows: list[list[Row]] = [self.rows(column.phrases) for column in columns]
        leadings = measure_leadings(rows)
        setting = Setting(page.number, self.body, leadings, self.obstacles, self.typewritten)
        flows: list[list[Line]] = []
        index: cython.Py_ssize_t
        for index in range(len(columns)):
            column = columns[index]
            left, right = _margins(columns, index, page.width if main else 0.0)
            lines: list[Line] = make_paragraphs(rows[index], left, right, setting)
            mark_captions(lines, self.pictures, self.body)
            line = lines[0]
            if column.later:
                line.follows = "column"
            elif index:
                above: Column = columns[index - 1]
                line.gap = max(column.top - above.bottom - 0.2 * self.body, 0.0)
                if line.text[:1].islower() and " " in line.text:  # it flows on, at another width
                    line.follows = "column"
            if self.mirrored:
                for line in lines:
                    if line.text:
                        top, left, bottom, right = box_of(line)
                        line.box = top, page.width - right, bottom, page.width - left
            flows.append(lines)
        return flows

    @cython.cfunc
    def add_aside(self, flows: list[list[Line]]) -> None:
        """Make one float of a sidebar and the figures in it. A tall one is read last."""
        line: Line
        box: Box = bounds([line for lines in flows for line in _hinted(lines, "aside")])
        top, left, bottom, right = box
        inside: list[Float] = []
        outside: list[Float] = []
        for item in self.floats:
            shared = min(right, item.box[3]) - max(left, item.box[1])
            half = min(right - left, item.box[3] - item.box[1]) / 2
            within = top < item.box[0] < bottom and shared > half
            (inside if within else outside).append(item)
        has_table = bool([line for lines in flows for line in lines if line.table])
        depth: float = top + self.body  # a note follows the paragraph that it stands by
        if bottom - top > TALL * self.page.height:
            depth = bottom - self.body
        elif inside or has_table:  # a figure or a table leads it
            depth = top - self.body
        self.floats = [*outside, Float(place_floats(flows, inside, 0.0), box, depth, True)]

    @cython.cfunc
    def take_footnotes(self, flows: list[list[Line]], rules: list[Shape]) -> list[Line]:
        """Remove the footnotes from the columns that have no other column below them."""
        line: Line
        notes: list[Line] = []
        lowest: list[Box] = []
        for lines in flows[:-7:-1]:
            if not lines:
                continue
            box = bounds(lines)
            if [low for low in lowest if low[0] > box[0] and low[1] < box[3] and box[1] < low[3]]:
                continue
            if box[2] > 0.5 * self.page.height:
                notes = _cut(lines, footnote_start(lines, rules, self.body)) + notes
            if lines:
                lowest.append(box)
        for line in notes:
            line.hint, line.follows, line.list_level = "footnote", "", 0
        return notes

    @cython.cfunc
    def turned_lines(self, words: list[Word]) -> list[Line]:
        """Read the text that runs in other directions. An axis title goes to its figure."""
        word: Word
        line: Line
        by_angle: dict[int, list[Word]] = {}
        for word in words:
            by_angle.setdefault(word.angle, []).append(word)
        lines: list[Line] = []
        for angle, group in by_angle.items():
            if angle % 90:
                lines += slanted_lines(group, self.page.number)
                continue
            phrases = make_phrases([turn_word(word, angle) for word in group])
            for flow in self.paragraphs([Column(self.mirror(phrases))], False):
                for line in flow:
                    line.box = turn_box(box_of(line), 360 - angle)
                    lines.append(line)
        for line in lines:
            line.follows, line.gap, line.declared_level = "", 0.0, 0
            line.hint = "furniture" if line.hint in ("furniture", "artifact") else "aside"
        return [line for line in lines if not self.joins_figure(line)]

    @cython.cfunc
    def joins_figure(self, line: Line) -> cython.bint:
        """Small turned text labels the figure beside it. Within the margins, there is one."""
        top, left, bottom, right = box_of(line)
        if line.hint != "aside" or line.runs[0].style.size > 1.1 * self.body:
            return False
        for figure in self.figures:
            for box in figure.box, box_of(figure.lines[-1]):
                if (
                    max(top - box[2], box[0] - bottom, left - box[3], box[1] - right)
                    < 3 * self.body
                ):
                    line.hint = "figure"
                    figure.lines.append(line)
                    return True
        if not MARGIN * self.page.width < (left + right) / 2 < (1 - MARGIN) * self.page.width:
            return False
        if len(self.figures) >= MOST_FIGURES:
            return False
        line.hint = "figure"
        self.figures.append(Float([line], box_of(line), top, False))
        self.floats.append(self.figures[-1])
        return True


@cython.cfunc
def _margins(columns: list[Column], index: cython.Py_ssize_t, width: float) -> tuple[float, float]:
    """Return a column's margins. One that has the page to itself may be wider than its rows."""
    column: Column = columns[index]
    other: Column
    phrase: Phrase
    left: float = column.left
    right: float = column.right
    if len(column.phrases) > 12:  # one overlong row, or a page number, does not move the margin
        edges = sorted([phrase.right for phrase in column.phrases])
        if edges[-3] - edges[-6] < 3:
            right = edges[-3]
    if not width or column.beside:
        return left, right
    if len(column.phrases) < 6:
        for other in columns[max(index - 3, 0) : index + 4]:
            left, right = min(left, other.left), max(right, other.right)
    if right - left < 0.5 * width or abs(left + right - width) < 4:
        left = min(left, max(width - right, 0.1 * width), 0.2 * width)
        right = max(right, width - left)
    return left, right


def _cut(lines: list[Line], start: int) -> list[Line]:
    tail = lines[start:]
    del lines[start:]
    return tail


@cython.cfunc
def _hinted(lines: list[Line], hint: str) -> list[Line]:
    line: Line
    for line in lines:
        line.follows = ""
        if line.text and line.hint != "caption":
            line.hint, line.declared_level = hint, 0
    return lines


@cython.cfunc
def _doubt_artifacts(lines: list[Line], height: float) -> None:
    """Some programs mark text boxes and whole pages as artifacts, so the margins must agree."""
    line: Line
    for line in lines:
        if line.hint == "artifact":
            outer = box_of(line)[2] < MARGIN * height or box_of(line)[0] > (1 - MARGIN) * height
            line.hint = "furniture" if outer else ""
