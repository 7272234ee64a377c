"""Weigh whether lines of text that fall into columns are a table."""

from __future__ import annotations

from itertools import pairwise

import cython

from doc2dict.layout.rows import Phrase, Row
from doc2dict.layout.tables.blocks import is_marker
from doc2dict.layout.tables.records import Rulings, TableColumn
from doc2dict.lexicon.amounts import SIGNS
from doc2dict.lexicon.markers import DOTS
from doc2dict.model.geometry import Word
from doc2dict.weighing import Feature, Scales, Verdict

# Type sizes by which cells may miss lining up. Brackets and percent signs hang out of a column.
TEXT_SLACK = cython.declare(cython.double, 0.15)
FIGURE_SLACK = cython.declare(cython.double, 1.3)
BULLETS = frozenset(DOTS + ">-–")

# In the order in which `weigh_table` measures them.
FEATURES = [
    Feature("full_rows", "has many rows of several cells", "has few rows of several cells"),
    Feature("row_height", "its rows have many lines", "its rows have few lines"),
    Feature("drawn_back", "is drawn a column at a time", "is drawn a row at a time"),
    Feature("filled", "most of its cells have text", "many of its cells are empty"),
    Feature("lower_case", "many cells start in lower case", "few cells start in lower case"),
    Feature("staggered", "its lines overlap vertically", "its lines do not overlap"),
    Feature("columns", "has many columns", "has few columns"),
    Feature("numeric", "has numeric columns", "has few or no numeric columns"),
    Feature("named", "its columns have headers", "few or none of its columns have headers"),
    Feature("tallied", "a header has only numbers below it", "no header has only numbers below"),
    Feature("lone_columns", "has columns with only one cell", "its columns are filled"),
    Feature("narrowest", "all its columns are wide", "has a narrow column"),
    Feature("river", "its columns are well apart", "its columns are close together"),
    Feature("bold_header", "its first line is bold", "its first line is not bold"),
    Feature("rules", "has horizontal ruling lines", "has few or no horizontal ruling lines"),
    Feature("ruled_share", "ruling lines separate most rows", "few rows have ruling lines"),
    Feature("enclosed", "has top and bottom borders", "lacks top and bottom borders"),
    Feature("astray", "its cells do not line up", "its cells line up"),
    Feature("values", "many cells are numbers", "few cells are numbers"),
    Feature("money", "has amounts of money", "has few or no amounts of money"),
    Feature("length", "its cells are long", "its cells are short"),
    Feature("markers", "has a column of bullets or numbers", "has no column of bullets or numbers"),
    Feature("bullets", "many rows start with a bullet", "few or no rows start with a bullet"),
    Feature("keys", "its labels look like field names", "its labels are plain"),
    Feature("numbered", "has equation or code line numbers", "its lines are unnumbered"),
    Feature("odd_sizes", "mixes font sizes", "has one font size"),
    Feature("spread", "it is wide", "it is narrow"),
    Feature("walled", "ruling lines separate its columns", "has no vertical ruling lines"),
    Feature("captioned", "a table caption is next to it", "no table caption is next to it"),
]
SCALES = Scales("tables", FEATURES)


def weigh_table(
    header: list[Row],
    rows: list[list[Row]],
    columns: list[TableColumn],
    level: Rulings,
    upright: Rulings,
    captioned: bool,
) -> Verdict:
    """Return the odds that these rows, whose phrases have their columns, are a table."""
    body: list[Row] = [strip for row in rows for strip in row]
    lines: list[Row] = header + body
    rules: cython.int = _count_rules(lines, columns, level)
    left, right, size = columns[0].left, columns[-1].right, body[0].size
    roof = level.run_across(lines[0].top - 1.5 * size, lines[0].middle(), left, right)
    floor = level.run_across(body[-1].middle(), body[-1].bottom + 2 * size, left, right)
    return SCALES.weigh(
        [
            sum([_is_divided(row) for row in rows]),
            len(body) / len(rows),
            _drawn_back(rows),
            *_of_cells(rows, len(columns)),
            sum([upper.is_staggered(lower) for upper, lower in pairwise(body)]) / len(body),
            *_of_columns(columns, body[0].size),
            lines[0].is_bold() and not body[-1].at(-1).bold,
            rules,
            rules / (len(rows) + len(header[:1]) + 1),
            roof + (roof and floor),
            _astray(body, columns),
            *_of_phrases(body, columns),
            (columns[-1].right - columns[0].left) / body[0].size,
            _walled(body, columns, upright),
            captioned,
        ]
    )


@cython.cfunc
def _is_divided(row: list[Row]) -> cython.bint:
    """Tell whether a row has text in more than one column."""
    column: cython.int = row[0].at(0).first
    for strip in row:  # noqa: SIM110
        if strip.at(0).first != column or strip.at(-1).first != column:
            return True
    return False


@cython.cfunc
def _of_cells(rows: list[list[Row]], width: cython.int) -> list[float]:
    phrase: Phrase
    cells = lower = 0.0
    for row in rows:
        seen: set[int] = set()
        for line in row:
            for phrase in line.phrases:
                if phrase.first not in seen:
                    seen.add(phrase.first)
                    lower += phrase.opening()[0].islower()
        cells += len(seen)
    return [cells / (len(rows) * width), lower / cells]


@cython.cfunc
def _drawn_back(rows: list[list[Row]]) -> float:
    """Columns that are each read to the end, as in an index, are drawn that way too."""
    latest: cython.int = -1
    returns: cython.int = 0
    phrase: Phrase
    for row in rows:
        orders = [phrase.order for strip in row for phrase in strip.phrases]
        returns += min(orders) < latest
        latest = max(orders)
    return returns / len(rows)


@cython.cfunc
def _of_columns(columns: list[TableColumn], size: float) -> list[float]:
    column: TableColumn
    count: cython.Py_ssize_t = len(columns)
    rivers = [columns[index].left - columns[index - 1].right for index in range(1, count)]
    return [
        count,
        sum([column.is_numeric() and column.figures > 0 for column in columns[1:]]),
        sum([column.is_named() for column in columns[1:]]) / (count - 1),
        sum(
            [
                column.is_named() and column.figures > 1 and not column.texts
                for column in columns[1:]
            ]
        ),
        sum([len(column.lines) < 2 and not column.is_named() for column in columns]) / count,
        min([column.right - column.left for column in columns]) / size,
        sorted(rivers)[len(rivers) // 2] / size,
    ]


@cython.cfunc
def _count_rules(strips: list[Row], columns: list[TableColumn], level: Rulings) -> cython.int:
    """Count the places above, between and below the lines that are ruled from side to side."""
    count: cython.int = 0
    low: float = strips[0].top - strips[0].size
    for high in [*[strip.middle() for strip in strips], strips[-1].bottom + strips[-1].size]:
        count += level.run_across(low, high, columns[0].left, columns[-1].right)
        low = high
    return count


@cython.cfunc
def _walled(body: list[Row], columns: list[TableColumn], upright: Rulings) -> float:
    """Return the share of the rivers that a rule runs down."""
    top, bottom = body[0].top, body[-1].bottom
    walls = [upright.run_across(a.right, b.left, top, bottom) for a, b in pairwise(columns)]
    return sum(walls) / len(walls)


@cython.cfunc
def _astray(body: list[Row], columns: list[TableColumn]) -> float:
    """Return the share of phrases that have no edge or centre in common with those above them."""
    latest: list[list[Phrase]] = [[] for _ in columns]
    compared: cython.int = 0
    aligned: cython.int = 0
    phrase: Phrase
    above: Phrase
    for strip in body:
        for phrase in strip.phrases:
            if phrase.first == 0:
                continue
            earlier: list[Phrase] = latest[phrase.first]
            slack: float = phrase.size * (FIGURE_SLACK if phrase.is_value() else TEXT_SLACK)
            compared += len(earlier) > 0
            for above in earlier[-3:]:
                if phrase.offset(above) < slack:
                    aligned += 1
                    break
            earlier.append(phrase)
    return (compared - aligned) / max(compared, 1)


@cython.cfunc
def _of_phrases(body: list[Row], columns: list[TableColumn]) -> list[float]:
    values = money = bullets = keys = odd = count = length = 0.0
    markers: list[int] = [0] * len(columns)
    size: float = body[len(body) // 2].at(-1).size
    phrase: Phrase
    for strip in body:
        for phrase in strip.phrases:
            first: Word = phrase.words[0]
            count += 1
            length += (phrase.right - phrase.left) / phrase.size
            odd += abs(phrase.size - size) > 0.1 * size
            if phrase.is_value():
                values += phrase.first > 0
                money += _is_money(phrase)
            if phrase.first == 0:
                bullets += first.text in BULLETS
                keys += phrase.ending().endswith(":") or (phrase.bold and not strip.at(-1).bold)
            if phrase.first + 1 < len(columns) and not columns[phrase.first + 1].is_numeric():
                markers[phrase.first] += is_marker(phrase)
    return [
        values / count,
        money / count,
        length / count,
        max(markers) / len(body),
        bullets / len(body),
        keys / len(body),
        sum([_is_numbered(strip) for strip in body]) / len(body),
        odd / count,
    ]


@cython.cfunc
def _is_money(phrase: Phrase) -> cython.bint:
    """Tell a figure with a currency's sign, with cents or with its thousands grouped."""
    word: Word
    for word in phrase.words:
        text: str = word.text.rstrip(")")
        if word.text[0] in SIGNS or text[-3:-2] in (".", ",") or text[-4:-3] == ",":
            return True
    return False


@cython.cfunc
def _is_numbered(strip: Row) -> cython.bint:
    """Tell a formula with its "(2.1)", or a line of a listing with its "7:" or "// comment"."""
    first: str = strip.at(0).opening()
    last: Phrase = strip.at(-1)
    if (first[-1] == ":" and first[:-1].isdigit()) or last.opening().startswith(("//", ";")):
        return True
    return last.opening()[0] == "(" and last.kind == "figure" and len(strip.phrases) == 2
