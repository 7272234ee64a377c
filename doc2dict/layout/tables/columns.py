"""Find the columns of lines of text from the rivers of white space between their phrases."""

from __future__ import annotations

from operator import itemgetter

import cython

from doc2dict.layout.phrases import kind_of
from doc2dict.layout.rows import Phrase, Row
from doc2dict.layout.tables.phrases import split_phrase
from doc2dict.layout.tables.records import TableColumn
from doc2dict.lexicon.amounts import MONEY
from doc2dict.model.geometry import Word

ALIGNED = cython.declare(cython.double, 1.0)  # points
SPACE = cython.declare(cython.double, 0.2)  # type sizes
WIDE_SPACE = cython.declare(cython.double, 0.4)
MONO_SPACE = cython.declare(cython.double, 0.8)
RAGGED = cython.declare(cython.double, 0.4)  # type sizes; less than a digit
FEWEST_SEAMS = cython.declare(cython.int, 3)  # fewer may line up by chance
LAST = cython.declare(cython.double, 1e6)  # wider than any phrase
HEADER = cython.declare(cython.int, -1)  # stands for all header lines in `TableColumn.lines`

_Seam = tuple[Row, Phrase, int]  # with the index of the word after it
_Entry = tuple[float, Phrase, int, float]  # a rank, a phrase, its line and the width that counts
_RANK = itemgetter(0)


def part_touching(strips: list[Row]) -> None:
    """Cut the phrases in which a flush right figure meets a flush left text with no space between.

    They meet at one place in every line, while their outer ends are ragged. A unit that is drawn
    apart from its figure lines up too, but so does the end of that phrase.
    """
    seams: dict[int, list[_Seam]] = {}
    strip: Row
    phrase: Phrase
    index: cython.Py_ssize_t
    for strip in strips:
        for phrase in strip.phrases:
            for index in range(1, len(phrase.words)):
                word: Word = phrase.words[index]
                if not word.spaced and _may_be_cells(phrase.words[index - 1], word):
                    seams.setdefault(round(word.left), []).append((strip, phrase, index))
    cut: set[Phrase] = set()
    for x, seam in seams.items():
        if len(seam) >= FEWEST_SEAMS and _is_wall(x, seam, strips):
            for strip, phrase, index in seam:
                if phrase not in cut:
                    cut.add(phrase)
                    at = strip.phrases.index(phrase)
                    head, tail = split_phrase(phrase, index)
                    head.right = min(head.right, x - 0.5)  # rounding may have them overlap
                    strip.phrases[at : at + 1] = head, tail


@cython.cfunc
def _may_be_cells(before: Word, word: Word) -> cython.bint:
    if word.chunk == before.chunk or word.style.size != before.style.size:
        return False
    return word.text[0].isalnum() and (before.text[-1].isalnum() or before.text[-1] in "%€)")


@cython.cfunc
def _is_wall(x: float, seam: list[_Seam], strips: list[Row]) -> cython.bint:
    """Tell whether ragged figures end at `x`, ragged texts start there, and little crosses it."""
    lefts = [phrase.left for _, phrase, index in seam if kind_of(phrase.words[:index]) == "figure"]
    rights = [phrase.right for _, phrase, _ in seam]
    if 2 * len(lefts) <= len(seam):
        return False
    if min(max(lefts) - min(lefts), max(rights) - min(rights)) < RAGGED * strips[0].size:
        return False
    crossing = [p for strip in strips for p in strip.phrases if p.left < x - 1 and x + 1 < p.right]
    return 4 * len(seam) >= 3 * len(crossing)


def find_columns(body: list[Row], headings: list[Phrase]) -> list[TableColumn]:
    """Return the columns that the body's lines and the lowest headings fill, from the left.

    Narrow phrases go first and stake out the columns, so that one which spans several or runs on
    under its neighbours cannot join them. Words that stand over two amounts go last.
    """
    fullest: Row | None = _fullest(body)
    phrase: Phrase
    entries = [_ranked(phrase, HEADER, phrase.right - phrase.left, fullest) for phrase in headings]
    lone: list[Phrase] = []
    number: cython.int
    index: cython.Py_ssize_t
    for number in range(len(body)):
        line: Row = body[number]
        level: cython.int = number if len(line.phrases) > 1 else _line_beside(body, number)
        if level < 0:
            lone.append(line.at(0))
            continue  # it may label a group of rows, and stand anywhere
        for index in range(len(line.phrases)):
            phrase = line.at(index)
            width: float = phrase.right - phrase.left
            if index + 1 < len(line.phrases) and line.at(index + 1).left < phrase.right:
                width = min(width, phrase.size)  # only its start says anything
            entries.append(_ranked(phrase, level, width, fullest))
    entries.sort(key=_RANK)
    columns: list[TableColumn] = []
    spanning: list[Phrase] = []
    for _, phrase, number, width in entries:
        right: float = phrase.left + width
        index = _first_reaching(columns, phrase.left)
        if index == len(columns) or columns[index].left >= right:
            columns.insert(index, TableColumn(phrase.left, right))
        elif index + 1 < len(columns) and columns[index + 1].left < right:
            spanning.append(phrase)
            continue
        column: TableColumn = columns[index]
        column.left, column.right = min(column.left, phrase.left), max(column.right, right)
        column.lines.add(number)
        if number == HEADER:
            column.heading = phrase
        else:
            column.count(phrase)
    columns = _merge_fragments(columns, spanning)
    for phrase in spanning:  # some only joined the fragments of one column
        place(phrase, columns)
        if phrase.first == phrase.last and phrase not in headings:
            column = columns[phrase.first]
            column.right = max(column.right, phrase.right)
            column.count(phrase)
    for phrase in lone if columns else []:  # a column of notes may have dates beside the figures
        column = columns[min(_first_reaching(columns, phrase.left), len(columns) - 1)]
        if phrase.kind == "text" and column.is_numeric() and abs(phrase.left - column.left) < 0.1:
            column.count(phrase)
    labels = [phrase for phrase in lone if columns and phrase.right < columns[0].left]
    if len(labels) > 1:  # each stands higher or lower than its row's figures
        right = max([phrase.right for phrase in labels])
        columns.insert(0, TableColumn(min([phrase.left for phrase in labels]), right))
    return columns


@cython.cfunc
def _line_beside(body: list[Row], number: cython.int) -> cython.int:
    """Return the line that a lone phrase stands partly beside, as in a centred cell, or -1."""
    line: Row = body[number]
    if number + 1 < len(body) and line.is_staggered(body[number + 1]):
        return number + 1
    above: Row = body[max(number - 1, 0)]
    return number - 1 if len(above.phrases) > 2 and above.is_staggered(line) else -1


@cython.cfunc
def _fullest(lines: list[Row]) -> Row | None:
    """Return the line with values that has the most phrases, and then the widest values."""
    best: Row | None = None
    widest: float = 0.0
    for line in lines:
        if best is None or len(line.phrases) >= len(best.phrases):
            width: float = 0.0
            phrase: Phrase
            for phrase in line.phrases:
                width += phrase.right - phrase.left if phrase.is_value() else 0.0
            is_longer = best is None or len(line.phrases) > len(best.phrases)
            if width > (0.0 if is_longer else widest):
                best, widest = line, width
    return best


@cython.cfunc
def _ranked(phrase: Phrase, number: cython.int, width: float, row: Row | None) -> _Entry:
    """A heading over two of a row's figures goes last, as does the label of a total under one."""
    other: Phrase
    count: cython.int = 0
    if row is not None and phrase.kind == "text":
        for other in row.phrases:
            if other.overlaps(phrase):
                count += 1 if other.is_value() else -len(row.phrases)
    return width + LAST * (count > (number == HEADER)), phrase, number, width


@cython.cfunc
def _first_reaching(columns: list[TableColumn], x: float) -> cython.Py_ssize_t:
    """Return the index of the first column that reaches past `x`."""
    low: cython.Py_ssize_t = 0
    high: cython.Py_ssize_t = len(columns)
    while low < high:
        middle: cython.Py_ssize_t = (low + high) // 2
        if columns[middle].right <= x:
            low = middle + 1
        else:
            high = middle
    return low


@cython.cfunc
def _merge_fragments(columns: list[TableColumn], spanning: list[Phrase]) -> list[TableColumn]:
    """Merge the neighbours that are one column, those nearest to each other first."""
    phrase: Phrase
    crossings = [0] * len(columns)  # of the river after each column
    index: cython.Py_ssize_t
    for phrase in spanning:
        index = _first_reaching(columns, phrase.left)
        if phrase.kind == "text" and columns[index].texts > columns[index].values:
            # Words that run on under later columns say nothing of the rivers between those.
            crossings[index] += 1
            continue
        while index + 1 < len(columns) and columns[index + 1].left < phrase.right:
            crossings[index] += 1
            index += 1
    rivers = sorted(
        [
            (columns[index + 1].left - columns[index].right, index)
            for index in range(len(columns) - 1)
        ]
    )
    for _, index in rivers:
        left: TableColumn = columns[index]
        right: TableColumn = columns[index + 1]
        following: TableColumn = columns[min(index + 2, len(columns) - 1)]
        if right.lines == {HEADER} and not following.is_named() and (left.is_named() or not index):
            continue  # a heading that is centred in its cell, to the left of its figures
        far: cython.bint = right.left - left.right > 3 * (following.left - right.right) > 0
        if right.lines == {HEADER} and far:
            continue  # the heading of an empty column, far from the labels
        if _are_one(left, right, crossings[index]):
            left.right = right.right
            left.lines |= right.lines
            left.figures += right.figures
            left.values += right.values
            left.texts += right.texts
            left.capitals += right.capitals
            left.heading = left.heading or right.heading
            index += 1
            while index < len(columns) and columns[index] is right:
                columns[index] = left
                index += 1
    merged: list[TableColumn] = []
    for left in columns:
        if not merged or merged[-1] is not left:
            merged.append(left)
    return merged


@cython.cfunc
def _are_one(left: TableColumn, right: TableColumn, crossings: cython.int) -> cython.bint:
    if left.lines.isdisjoint(right.lines):
        far: cython.bint = right.left - left.right > left.right - left.left and right.texts > 1
        far = far and min(right.lines) < max(left.lines)  # and no block below the other
        if not crossings and left.texts > 1 and (far or right.figures > right.texts):
            return False
        if not crossings and left.figures > max(left.texts, 2) and right.texts > 2 > right.figures:
            return False  # the labels of a table beside it, whose lines are not level with its own
        # Debits and credits never share a line either.
        amounts: cython.bint = min(left.figures - left.texts, right.figures - right.texts) > 0
        return not amounts or (crossings > 0 and left.figures <= 2)
    # A few wide spaces in a column of text do not make a river.
    if left.is_named() and right.is_named():
        return False
    if right.is_numeric():
        return left.is_numeric() and crossings > 3 * len(left.lines & right.lines)
    return crossings > min(len(left.lines), len(right.lines))


def place_phrases(
    strip: Row, columns: list[TableColumn], heading: bool, lowest: list[Phrase]
) -> None:
    """Note each phrase's columns, after cutting those that only seemed one by standing close.

    `lowest` are the headings that have none below them, and so name one column each.
    """
    placed: list[Phrase] = []
    in_row: cython.bint = len(strip.phrases) > 1 and not heading
    phrase: Phrase
    for phrase in strip.phrases:
        place(phrase, columns)
        names_one: cython.bint = heading and len(strip.phrases) > 2 and phrase in lowest
        while phrase.last > phrase.first:
            index: cython.int = _find_cut(phrase, columns, in_row, names_one)
            if not index:
                break
            head, phrase = split_phrase(phrase, index)
            place(head, columns)
            place(phrase, columns)
            placed.append(head)
        reaches_back = phrase.first == 0 < phrase.last and phrase.centre() > columns[0].right
        if heading and reaches_back and phrase.left > columns[0].left + phrase.size:
            phrase.first = 1  # it only overhangs the longest labels
        if in_row and placed and phrase.is_value():  # a sign or a long total may reach back
            flush = abs(phrase.right - columns[phrase.last].right) < ALIGNED
            if phrase.first == placed[-1].first or (flush and phrase.last == phrase.first + 1):
                phrase.first = phrase.last
        placed.append(phrase)
    strip.phrases = placed


def place(phrase: Phrase, columns: list[TableColumn]) -> None:
    first: cython.Py_ssize_t = min(_first_reaching(columns, phrase.left), len(columns) - 1)
    column: TableColumn = columns[first]
    if first and column.left >= phrase.right:
        if phrase.left - columns[first - 1].right < column.left - phrase.right:
            first -= 1
        phrase.first = phrase.last = first
        return
    last: cython.Py_ssize_t = first
    while last + 1 < len(columns) and columns[last + 1].left < phrase.right:
        last += 1
    phrase.first, phrase.last = first, last


@cython.cfunc
def _find_cut(
    phrase: Phrase, columns: list[TableColumn], in_row: cython.bint, names_one: cython.bint
) -> cython.int:
    """Return the index of the word with which a later column's cell starts, or 0."""
    index: cython.int
    for index in range(1, len(phrase.words)):
        before: Word = phrase.words[index - 1]
        word: Word = phrase.words[index]
        at: cython.Py_ssize_t = _first_reaching(columns, word.left + ALIGNED)
        drawn_apart: cython.bint = word.chunk != before.chunk
        if index == 1 and kind_of([before]) in ("sign", "bullet", "nil") and len(before.text) == 1:
            continue
        if drawn_apart and _ends_with_amount(phrase, index, columns):
            return index
        if at <= phrase.first or at == len(columns):
            continue
        column: TableColumn = columns[at]
        in_river: cython.bint = before.right < column.left + ALIGNED and word.left > before.right
        if in_river and word.right > column.left and _are_figures(phrase, index):
            return index
        flush: cython.bint = abs(before.right - columns[at - 1].right) < ALIGNED / 2
        aligned = abs(word.left - column.left) < ALIGNED / 2 and in_row
        aligned |= flush and abs(phrase.right - columns[phrase.last].right) < ALIGNED / 2
        # Two headings may be a mere space apart, but then no space is drawn between them.
        aligned |= (
            names_one
            and not word.spaced
            and word.text[0].isupper()
            and word.left - before.right > SPACE * phrase.size
        )
        drawn_apart |= before.text[-1].isdigit() and not word.spaced  # a spreadsheet's next cell
        if in_river and ((drawn_apart and aligned) or _is_wide_gap(before, word, column)):
            return index
    return 0


@cython.cfunc
def _is_wide_gap(before: Word, word: Word, column: TableColumn) -> cython.bint:
    """The space after a stop is wide anyway, so there the next word must also start a column."""
    space: float = MONO_SPACE if word.style.mono else WIDE_SPACE
    wide: cython.bint = word.left - before.right > space * word.style.size and word.text[0] != "("
    return wide and (before.text[-1] not in ".,:;" or abs(word.left - column.left) < ALIGNED)


@cython.cfunc
def _are_figures(phrase: Phrase, index: cython.int) -> cython.bint:
    """Tell whether a phrase of figures has no letters next to the space before a word."""
    letters = [
        letter.isalpha() for word in phrase.words[index - 1 : index + 1] for letter in word.text
    ]
    return phrase.kind != "text" and not any(letters) and phrase.words[index - 1].text[-1] != ","


@cython.cfunc
def _ends_with_amount(phrase: Phrase, index: cython.int, columns: list[TableColumn]) -> cython.bint:
    """Tell whether the words from `index` on are a figure, flush right in a column of them."""
    column: TableColumn = columns[phrase.last]
    if abs(phrase.right - column.right) > ALIGNED or not column.is_numeric():
        return False
    word: Word = phrase.words[index]
    if len(word.text) == 1 and not word.spaced:  # the last digit of a number, drawn apart
        return False
    if word.left <= column.left - phrase.size:  # wider than the rest, so it must plainly be a sum
        before: Word = phrase.words[index - 1]
        whole = word is phrase.words[-1] and before.text[-1].isalnum()
        raised = word.style.size <= 0.8 * before.style.size  # the marks of footnotes, as in "11,12"
        if raised or not (whole and phrase.kind == "text" and MONEY.search(word.text)):
            return False
    return kind_of(phrase.words[index:]) == "figure"
