# cython: initializedcheck=False
"""Measure each candidate: its type, place, wording and neighbours, and those of lines in its style.

Nothing here knows of a mapping, so that a rule for one line changes no other line's score.
"""

from __future__ import annotations

from array import array

import cython

from doc2dict.lexicon.captions import is_caption
from doc2dict.lexicon.numbering import DIVISIONS, read_number
from doc2dict.lexicon.sentences import (
    dangles,
    ends_sentence,
    final_mark,
    has_letter,
    is_letter,
    starts_lower,
    title_cased,
    width,
)
from doc2dict.model.lines import Line
from doc2dict.model.runs import Run, Style
from doc2dict.structure.captions import is_units
from doc2dict.structure.contents import Contents, title_key
from doc2dict.structure.headings.features import COLUMNS, KIN, SHARED
from doc2dict.structure.headings.survey import (
    EXHIBIT,
    PROSE,
    TEXT,
    Candidate,
    by_line,
    cover_end,
    cover_title,
    extent_of,
    is_item,
    is_picture,
    prominence_ranks,
    stands_out,
    usual_gap,
)
from doc2dict.structure.headings.titles import is_remark
from doc2dict.structure.headings.wording import (
    has_oddity,
    is_company,
    is_dateline,
    is_signing,
    leads_in,
    names_period,
)
from doc2dict.structure.records import Heading, Look
from doc2dict.structure.typography import LARGER, Typography, main_style

# Past these, more says no more. They keep the weights from telling one document from another.
MANY = 12  # lines, titles or repeats
LONG_TEXT = 300  # characters
WIDE = 4.0  # times the size of the type
LONG_WORD = 5
LEGIBLE = 0.6
CLOSERS = ".。:：-–—"
LONGEST_INSET = 60  # lines, such as a chart's labels

AVERAGED = array("i", [COLUMNS[name.removeprefix("kin_")] for name, *_ in SHARED])
OWN = len(COLUMNS) - len(SHARED) - len(KIN)
NO_LINE = Line("", [], 0)

Kind = tuple[object, ...]


@cython.cfunc
def overshadows(look: Look, other: Look) -> cython.bint:
    return look.size > other.size * LARGER or (look.size >= other.size and look.bold > other.bold)


@cython.cfunc
def kind_of(candidate: Candidate) -> Kind:
    """Return the key that groups similar candidates: their style or, if it is plain, numbering."""
    look, number = candidate.title.look, candidate.title.number
    if number is None and look.run_in:  # a title is closed by a mark, and a stressed word is not
        return look, candidate.sentence, candidate.flawed, candidate.caption[-1] in CLOSERS
    if number is None or (look.emphatic and not look.run_in):
        return look, candidate.sentence, candidate.flawed
    return look, number.kind, len(number.parts)


def describe(
    candidates: list[Candidate], lines: list[Line], contents: Contents, typography: Typography
) -> list[array[float]]:
    """Return each candidate's features, in the order of `features.ROWS`."""
    describer = Describer(candidates, lines, contents, typography)
    rows: list[array[float]] = []
    kinds: dict[Kind, Kin] = {}
    candidate: Candidate
    kin: Kin | None
    for candidate in candidates:
        rows.append(describer.row_of(candidate))
        kind = kind_of(candidate)
        kin = kinds.get(kind)
        if kin is None:
            kin = kinds[kind] = Kin(candidate.title.index, candidate.sentence)
        candidate.kind = kin.first
        kin.add(rows[-1], describer, candidate.title.index)
    for kin in kinds.values():
        kin.share(len(lines))
    return rows


@cython.cclass
class Kin:
    """The candidates of one kind, and the sums of their features."""

    def __init__(self, first: int, sentences: bool) -> None:
        self.sentences = sentences
        self.rows: list[array[float]] = []
        self.sums = array("d", [0.0]) * len(AVERAGED)
        self.first = self.last = first

    def add(self, row: array[float], describer: Describer, index: cython.Py_ssize_t) -> None:
        self.rows.append(row)
        self.last = index
        at: cython.Py_ssize_t
        for at in range(len(self.sums)):
            self.sums[at] += describer.values[describer.averaged[at]]

    def share(self, lines: cython.Py_ssize_t) -> None:
        count: cython.Py_ssize_t = len(self.rows)
        means = [self.sums[at] / count for at in range(len(self.sums))]
        lone = self.sentences and count == 1
        shared = array("d", [*means, min(count, MANY), lone, (self.last - self.first) / lines])
        for row in self.rows:
            row[OWN:] = shared


@cython.final
@cython.cclass
class Describer:
    """Fills in the features of one candidate after another."""

    def __init__(
        self, found: list[Candidate], lines: list[Line], contents: Contents, typography: Typography
    ) -> None:
        self.lines = lines
        self.starts = by_line(found, len(lines))
        self.listed = contents.titles
        self.targets = contents.targets
        self.typography = typography
        self.cover_end = cover_end(lines)
        self.cover_title = cover_title(found, self.cover_end)
        self.usual_gap = usual_gap(lines)
        self.repeats: dict[str, int] = {}
        self.greatest: dict[str, Look] = {}  # by title
        self.largest: dict[int, float] = {}  # by page
        strong: cython.Py_ssize_t = 0
        candidate: Candidate
        for candidate in found:
            title = candidate.title
            look, page = title.look, title.line.page
            self.repeats[title.title] = self.repeats.get(title.title, -1) + 1
            if overshadows(look, self.greatest.setdefault(title.title, look)):
                self.greatest[title.title] = look
            self.largest[page] = max(self.largest.get(page, 0.0), look.size)
            strong += candidate.heads == TEXT and not look.run_in and (look.bold or look.large)
        self.outshone = prominence_ranks(found)
        self.columns, self.averaged = COLUMNS, AVERAGED
        self.values = self.row = array("d", [0.0]) * len(COLUMNS)
        self.put("typeset", typography.typeset)
        self.put("typed", typography.typed)
        self.put("strong_titles", min(strong, MANY))
        self.put("length", min(len(lines), LONGEST_INSET) // MANY)
        self.blank = self.row[:]

    def put(self, name: str, value: float) -> None:
        if value:
            column: cython.Py_ssize_t = self.columns[name]
            self.values[column] = value

    def line_at(self, index: cython.Py_ssize_t) -> Line:
        return self.lines[index] if 0 <= index < len(self.lines) else NO_LINE

    def row_of(self, candidate: Candidate) -> array[float]:
        title = candidate.title
        before, after = self.line_at(title.index - 1), self.line_at(title.index + 1)
        self.row[:] = self.blank
        self.put_type(title, after)
        self.put_place(title, before, after)
        self.put_wording(candidate)
        if title.number is not None:
            self.put_numbering(candidate, before, after)
        if title.look.run_in:
            self.put_rest(title.line.text[title.cut :].lstrip())
        else:
            self.put_next(candidate, after)
        self.put_last(title, before)
        self.put("run_in", title.look.run_in)
        self.put("heads_text", candidate.heads == TEXT)
        self.put("extent", extent_of(title, self.lines, self.starts))
        return self.row[:]

    def put_type(self, title: Heading, after: Line) -> None:
        look, line, body = title.look, title.line, self.typography.body
        opening: Run = line.runs[0]
        self.put("size", look.size / body.size if body.size else 1.0)
        self.put("smaller", self.typography.is_small(opening.style))
        self.put("bold", look.bold and not body.bold)
        self.put("italic", look.italic)
        self.put("underline", look.underline)
        self.put("caps", look.caps)
        _, font, color = self.typography.body_face
        self.put("colored", look.color != color)
        self.put("other_font", bool(look.font) and look.font != font)
        self.put("emphatic", look.emphatic)
        below: Style = body
        if look.run_in or after.runs:
            below = main_style(line if look.run_in else after)
        self.put("over_smaller", min(look.size / below.size, WIDE) if below.size else 1.0)
        self.put("over_lighter", look.run_in or not self.typography.is_emphatic(below))
        self.put("outshone", self.outshone[look])
        self.put("largest_on_page", look.large and look.size == self.largest[line.page])

    def put_place(self, title: Heading, before: Line, after: Line) -> None:
        look, line = title.look, title.line
        size: float = max(look.size, 1.0)
        opens: cython.bint = before.last_page != line.page or line.follows == "column"
        ends: cython.bint = after.page != line.last_page and not look.run_in
        above: float = 1.0 if opens else min(line.gap / size, WIDE)
        below: float = 0.0 if look.run_in else min(after.gap / size, WIDE)
        self.put("centered", look.centered)
        self.put("gap_above", above)
        self.put("gap_unusual", 0.5 if opens else min((line.gap - self.usual_gap) / size, WIDE))
        self.put("gap_below", below)
        self.put("gap_excess", above - min(after.gap / size, WIDE))
        if not look.centered:
            self.put("indent", min(line.indent / size, 2 * WIDE))
            self.put("outdent", max(min((after.indent - line.indent) / size, WIDE), -WIDE))
        self.put("rows", 0 if look.run_in else max(line.rows - 1, 0))
        self.put("ends_early", line.ends_early and not look.run_in)
        self.put("opens_page", opens)
        self.put("ends_page", ends)
        self.put("in_list", line.list_level > 0)
        if title.index < self.cover_end:
            self.put("on_cover", 1)
            self.put("cover_title", title is self.cover_title)
            self.put("to_cover_end", min(self.cover_end - title.index, MANY))
        self.put("lines_before", min(title.index, MANY))

    def put_wording(self, candidate: Candidate) -> None:
        title = candidate.title
        text, caption = title.title, candidate.caption or title.title
        self.put_counts(caption)
        mark: cython.Py_UCS4 = final_mark(caption)
        self.put("title_case", title_cased(caption))
        self.put("full_stop", mark in ".。!")
        self.put("colon", mark in ":：-–—")
        self.put("ends_in_digit", mark.isdigit())
        self.put("sentence", candidate.sentence)
        self.put_flaws(candidate, caption)
        self.put("repeats", min(self.repeats[text], MANY))
        self.put("quoted", overshadows(self.greatest[text], title.look))
        if self.listed:
            self.put("listed", title_key(text) in self.listed)
        if title.line.anchors:
            self.put("listed", not self.targets.isdisjoint(title.line.anchors))

    def put_flaws(self, candidate: Candidate, caption: str) -> None:
        """Most of these are too rare to be learned alone, so they are counted together."""
        title = candidate.title
        text = title.title
        opening: cython.Py_UCS4 = caption[0]
        period: cython.bint = names_period(text)
        stock: cython.bint = is_remark(text) or (title.look.run_in and is_dateline(text))
        stock = candidate.heads != TEXT if period else stock
        odd: cython.bint = has_oddity(text)
        flaws: cython.int = stock + odd + starts_lower(caption) + leads_in(caption)
        flaws += opening in "([\"“'‘«（"
        flaws += final_mark(caption) in ",;；" or dangles(caption)
        flaws += is_caption(text) or is_units(text)
        flaws += not (period or title.number or has_letter(text))
        flaws += title.line.confidence < LEGIBLE and " " not in text  # a smudge on a scan
        candidate.flawed = flaws > 0
        self.put("misworded", flaws)
        self.put("stock_phrase", stock)
        self.put("oddity", odd)
        self.put("period", period)
        self.put("company", is_company(text))

    def put_counts(self, caption: str) -> None:
        figures: cython.int = 0
        spaces: cython.int = 0
        commas: cython.int = 0
        word: cython.int = 0
        longest: cython.int = 0
        char: cython.Py_UCS4
        for char in caption:
            if is_letter(char):
                word += 3 if char > "\u2e7f" else 1  # a Chinese character is a short word
                longest = max(longest, word)
            else:
                word = 0
                spaces += char == " "
                commas += char in ",，"
                figures += char not in " ,，.。:：?？-–—'’&()（）“”"
        self.put("width", min(width(caption), LONG_TEXT))
        self.put("words", min(spaces + 1, MANY))
        self.put("figures", figures / width(caption))
        self.put("longest_word", min(longest, LONG_WORD))
        self.put("commas", min(commas, 3))

    def put_numbering(self, candidate: Candidate, before: Line, after: Line) -> None:
        number = candidate.title.number
        assert number is not None
        self.put("number_parts", min(len(number.parts), 3))
        self.put("division", number.kind in DIVISIONS)
        self.put("in_series", candidate.peers)
        self.put("in_outline", candidate.outlined)
        self.put("adrift", candidate.adrift)
        beside: cython.int = 0
        line: Line
        for line in (before, after):
            other = read_number(line.text) if line.runs else None
            if other is not None and other.kind == number.kind:
                beside += other.parts[:-1] == number.parts[:-1]
        self.put("beside_number", 0 if candidate.title.look.run_in else beside)

    def put_rest(self, text: str) -> None:
        """Describe the text that follows a title, in its own paragraph or the next."""
        opening: cython.Py_UCS4 = text[0] if text else " "
        self.put("next_width", min(width(text), LONG_TEXT))
        self.put("next_lower", opening in ",;)" or starts_lower(text))
        self.put("next_statement", ends_sentence(text))

    def put_next(self, candidate: Candidate, after: Line) -> None:
        title = candidate.title
        self.put_rest(after.text)
        self.put("next_item", is_item(after))
        self.put("next_table", after.table is not None and after.role != "contents")
        self.put("next_contents", after.role == "contents")
        self.put("next_small", bool(after.runs) and self.typography.is_small(main_style(after)))
        self.put("signing", is_signing(after.text))
        below: Candidate | None = self.starts[title.index + 1]
        if below is not None:
            alike: cython.bint = below.title.look is title.look
            self.put("next_alike", alike and below.sentence == candidate.sentence)
            if not alike and stands_out(below.title):
                self.put("next_title", 1 if below.title.look.size <= title.look.size else -1)
        if candidate.heads == EXHIBIT:
            self.put("heads_exhibit", 1)
            self.put("text_resumes", self.text_resumes(title))

    def text_resumes(self, title: Heading) -> cython.int:
        """After a title's table: 1 if the text goes on, -1 if a title like it or a page comes."""
        below: Candidate | None
        passed: Line | None = None
        at: cython.Py_ssize_t
        for at in range(title.index + 1, min(title.index + LONGEST_INSET, len(self.lines))):
            line, below = self.lines[at], self.starts[at]
            if passed is None:
                passed = line if line.table is not None or is_picture(line) else None
            elif line.page > passed.last_page:
                return -1
            elif below is not None and stands_out(below.title):
                return -1 if below.title.look is title.look else 0
            elif not line.hint and width(line.text) >= 2 * PROSE:
                return 1
        return 0

    def put_last(self, title: Heading, before: Line) -> None:
        self.put("last_width", min(width(before.text), LONG_TEXT))
        if is_signing(before.text) or is_signing(self.line_at(title.index - 2).text):
            self.put("signing", 1)
        above: Candidate | None = self.starts[title.index - 1]
        if above is not None and above.title.look is title.look and not title.look.run_in:
            self.put("last_alike", 1)
        elif above is not None and stands_out(above.title):
            self.put("last_title", 1 if above.title.look.size >= title.look.size else -1)
        if before.runs:
            self.put("last_closed", ends_sentence(before.text))
            self.put("last_leads_in", final_mark(before.text) in ":：" or dangles(before.text))
