"""Decide which frames are tables, and supply the rules that their authors left out."""

from __future__ import annotations

from collections import Counter
from itertools import pairwise
from operator import attrgetter

from doc2dict.layout.rows import Phrase, Row, make_rows
from doc2dict.layout.tables.blocks import is_caption
from doc2dict.layout.tables.lattice import (
    NARROWEST_CELL,
    Frame,
    fill_slots,
    find_frames,
    phrases_in,
    ruled_table,
)
from doc2dict.layout.tables.lookalikes import CHART, is_chart, ruled_out
from doc2dict.layout.tables.records import PageCell, PageTable, Ruling, Rulings, TableColumn
from doc2dict.layout.tables.row_joining import figure_columns, group_rows
from doc2dict.model.geometry import Page
from doc2dict.model.lines import Refusal

LEAST_FILLED = 0.2  # of a table's area lies in cells with text
LEAST_REGULAR = 0.4  # of its level lines cross half of it
SHADED = 0.7  # of its height, at each side, if shading alone makes its cells
RIVER = 0.6  # type sizes
SMALL = 0.8  # of the size of a line, for the mark of a footnote
TALLEST_HIGHLIGHT = 6.0  # type sizes
FEW_BANDS = 3  # two for the header at most, and one for all the rows
FEWEST_FIGURES = 4  # that make two rows of two columns
FEWEST_RUNGS = 4
TALLEST_RUNG = 2  # lines
FEWEST_WALLS = 4  # that two blocks of one table share; fewer may meet by chance
MOST_BLOCKS = 50  # on a page
BLANK_ROW = 2.0  # type sizes
LONG_NOTE = 6  # words; a heading over all columns has no more


def lattice_tables(
    phrases: list[Phrase], level: Rulings, upright: Rulings, page: Page, refused: list[Refusal]
) -> tuple[list[PageTable], list[Phrase]]:
    """Return the ruled tables, and the phrases that are in none of them."""
    tables: list[PageTable] = []
    for frame in _stacked(find_frames(level, upright), phrases):
        if frame.slots < 2 or _is_irregular(frame) or frame.is_edge_of(page):
            continue
        inside, outside = phrases_in(frame.box, phrases)
        inside = [phrase for phrase in inside if not _is_stamp(phrase, level)]
        if len(inside) < 3 or _is_highlight(frame, inside, outside):
            continue
        found, objection = _frame_tables(frame, inside, outside, page)
        if objection:
            refused.append(Refusal(page.number, frame.box, ruled_out(objection)))
        for table in found:
            tables.append(table)
            taken = {phrase for cell in table.cells for phrase in cell.phrases}
            phrases = [phrase for phrase in phrases if phrase not in taken]
    return tables, phrases


def _stacked(frames: list[Frame], phrases: list[Phrase]) -> list[Frame]:
    """Join the blocks of one table, as a spreadsheet prints them with a blank row between."""
    wide = sorted(
        [frame for frame in frames if len(frame.xs) > FEWEST_WALLS], key=attrgetter("box")
    )
    if not 1 < len(wide) <= MOST_BLOCKS:
        return frames
    upper = wide[0]
    for lower in wide[1:]:
        if not _goes_on(upper, lower, phrases):
            upper = lower
            continue
        upper.ys += lower.ys
        upper.level = _with_rules(upper.level, lower.level.items)
        upper.upright = _with_rules(upper.upright, lower.upright.items)
        frames.remove(lower)
    return frames


def _goes_on(upper: Frame, lower: Frame, phrases: list[Phrase]) -> bool:
    """Tell a block in the same columns, close below, that has no header of its own."""
    _, left, bottom, right = upper.box
    top = lower.ys[0]
    if top <= bottom or any(min(abs(x - own) for own in upper.xs) > 1 for x in lower.xs):
        return False
    rows = make_rows(phrases_in((bottom, left, lower.ys[-1], right), phrases)[0])
    if not rows or rows[0].middle() < top or top - bottom > BLANK_ROW * rows[0].size:
        return False
    first = next((row.phrases for row in rows if len(row.phrases) > 1), [])  # after any title
    return 2 * sum(phrase.kind == "figure" for phrase in first) > len(first)


def _frame_tables(
    frame: Frame, inside: list[Phrase], outside: list[Phrase], page: Page
) -> tuple[list[PageTable], str]:
    """Return the tables in a frame, or else why it has none. Its text may yet make one."""
    if len(frame.xs) < 3:
        return [ruled_table(frame, inside)] if _is_ladder(frame, inside, outside) else [], ""
    fill_slots(frame, inside)
    if _is_part(frame, inside, outside):
        return [], "its ruling lines enclose only a header, or only numbers"
    if not _is_walled(frame):
        return [], ""
    _add_row_rules(frame, inside)
    whole = ruled_table(frame, inside)
    if _has_unruled_columns(whole):
        return [], "its ruling lines do not separate its columns"
    filled = [table for table in _without_notes(whole, frame) if _is_filled(table)]
    if not filled:
        return [], "its text does not form rows and columns"
    found = [table for table in filled if _is_dense(table, frame) or not is_chart(table, page)]
    return found, "" if found else CHART


def _with_rules(rules: Rulings, added: list[Ruling]) -> Rulings:
    return Rulings(sorted(rules.items + added, key=attrgetter("position")))


def _is_stamp(phrase: Phrase, level: Rulings) -> bool:
    """Tell text on end that runs through the rules between rows, as a watermark does."""
    low, high = phrase.top + phrase.size, phrase.bottom - phrase.size
    return phrase.words[0].angle != 0 and level.crosses(low, high, phrase.centre())


def _is_walled(frame: Frame) -> bool:
    """Tell whether lines, or shading in every column, part the columns. One may be shaded alone."""
    top, left, bottom, right = frame.box
    if any(wall.drawn for wall in frame.upright.items):
        return True
    sides = [frame.upright.cover(x - 1, x + NARROWEST_CELL, top, bottom) for x in (left, right)]
    return min(sides) > SHADED


def _is_ladder(frame: Frame, inside: list[Phrase], outside: list[Phrase]) -> bool:
    """Tell a table of one column: a stack of drawn boxes, each with a line or two of text."""
    if len(frame.ys) <= FEWEST_RUNGS or False in [rule.drawn for rule in frame.level.items]:
        return False
    for (slot,) in fill_slots(frame, inside):
        if not 0 < len(slot) <= TALLEST_RUNG or len(make_rows(slot)) < len(slot):
            return False
    top, left, bottom, right = frame.box
    return not phrases_in((top, 0.0, bottom, left + 2 * right), outside)[0]


def _has_unruled_columns(table: PageTable) -> bool:
    """Tell whether many lines of a cell, or most of a column, hold a figure beside other text."""
    lines: Counter[int] = Counter()
    divided: Counter[int] = Counter()
    for cell in table.cells:
        if len(cell.phrases) == 1:
            lines[cell.column] += cell.phrases[0].is_value()
        elif cell.phrases:
            rivers = [_count_rivers(line) for line in make_rows(cell.phrases)]
            if sum(map(bool, rivers)) > max(2, len(rivers) / 3):
                return True
            lines[cell.column] += len(rivers) if cell.row else 0
            divided[cell.column] += sum(rivers)
    return any(count > 1 and 2 * count > lines[column] for column, count in divided.items())


def _count_rivers(line: Row) -> int:
    phrases = [p for p in line.phrases if p.kind != "sign" and p.size > SMALL * line.size]
    apart = [b for a, b in pairwise(phrases) if b.left - a.right > RIVER * b.size]
    return sum(phrase.is_value() for phrase in apart)


def _is_part(frame: Frame, inside: list[Phrase], outside: list[Phrase]) -> bool:
    """Tell whether a frame holds just the header of a table, or just its figures."""
    top, left, bottom, right = frame.box
    size = inside[-1].size
    if len(frame.ys) <= 4:
        below, _ = phrases_in((bottom, left, bottom + 3 * size, right), outside)
        for strip in make_rows(below):
            if len(strip.phrases) > 2 and strip.has_figures():
                return True
    header = min([phrase.top for phrase in inside if phrase.kind == "figure"], default=top)
    column = min([phrase.first for phrase in inside])
    firsts = [phrase for phrase in inside if phrase.first == column and phrase.bottom > header]
    beside, _ = phrases_in((top, 0.0, bottom, left), outside)
    labels = {round(phrase.baseline) + step for phrase in beside for step in (-1, 0, 1)}
    labelled = [p for p in firsts if p.kind != "text" and round(p.baseline) in labels]
    if 2 * len(labelled) > max(2, len(firsts)):
        return True
    above, _ = phrases_in((top - 1.5 * size, left, top, right), outside)
    if len(above) < max(2, (len(frame.xs) - 1) // 2) or is_caption(above[0]):
        return False
    figures = [phrase for phrase in inside if phrase.is_value() or phrase.kind == "sign"]
    return 2 * len(figures) > len(inside) and figures[0].top < frame.ys[min(2, len(frame.ys) - 1)]


def _is_irregular(frame: Frame) -> bool:
    """Tell a diagram, whose level lines are mostly short, from a grid."""
    level = frame.level
    long = 0
    for y in frame.ys:
        long += level.cover(y - 0.1, y + NARROWEST_CELL, frame.xs[0], frame.xs[-1]) > 0.5
    return long < LEAST_REGULAR * (len(frame.ys) - 1)


def _is_highlight(frame: Frame, inside: list[Phrase], outside: list[Phrase]) -> bool:
    """Tell marks on a few lines of running text, which goes on through their edges."""
    top, left, bottom, right = frame.box
    size = inside[0].size
    if bottom - top > TALLEST_HIGHLIGHT * size:
        return False
    for phrase in outside:
        level = top < (phrase.top + phrase.bottom) / 2 < bottom
        if level and phrase.right > left - size / 2 and phrase.left < right + size / 2:
            return True
    return False


def _add_row_rules(frame: Frame, phrases: list[Phrase]) -> None:
    """Rule off the rows in each band that holds several."""
    slots = fill_slots(frame, phrases)
    columns = [TableColumn(left, right - 3) for left, right in pairwise(frame.xs)]
    bands = [[phrase for slot in band for phrase in slot] for band in slots]
    # Wrapped headings would outnumber the figures of a short table.
    is_short = len(bands) <= FEW_BANDS and sum(map(Phrase.is_value, bands[-1])) >= FEWEST_FIGURES
    for phrase in bands[-1] if is_short else phrases:
        columns[phrase.first].count(phrase)
    added: list[Ruling] = []
    for band, inside in zip(slots, bands, strict=True):
        if max(map(len, band)) < 2:
            continue
        strips = make_rows(inside)
        if not _holds_rows(
            strips, columns, 2 * len(inside) > len(phrases) and len(slots) <= FEW_BANDS
        ):
            continue
        rows = group_rows(strips, columns, Rulings([]))
        start = frame.xs[min(index for index, slot in enumerate(band) if len(slot) > 1)]
        for upper, lower in pairwise(rows):
            added.append(Ruling((upper[-1].middle() + lower[0].middle()) / 2, start, frame.xs[-1]))
    if added:
        frame.ys = sorted(frame.ys + [rule.position for rule in added])
        frame.level = _with_rules(frame.level, added)


def _holds_rows(strips: list[Row], columns: list[TableColumn], is_body: bool) -> bool:
    """Tell whether a band's lines are rows, each with a label and figures of its own."""
    records = 0
    labelled = 0
    for above, strip in pairwise([strips[0], *strips]):
        label = strip.at(0)
        starts = not label.opening()[0].islower() and label.opening()[0] != "("
        if _is_bracketed(strip) and (len(above.phrases) < 2 or not _is_bracketed(above)):
            continue
        if above is not strip and _ends_in_list(above, strip):
            continue
        labelled += label.first == 0 and starts
        has_values = strip.has_figures() or strip.at(-1).kind == "nil"
        if has_values and figure_columns(strip, columns) - {label.first}:
            own = starts or (label.opening()[-1] in ")." and label.first == 0)
            several = len(figure_columns(strip, columns)) > (1 if label.kind == "text" else 2)
            # A line that fills few of the row's columns holds the ends of wrapped cells.
            inner = label.kind == "text" and 2 * len(strip.phrases) > len(strips[0].phrases)
            records += is_body or several or (own and (label.first == 0 or inner))
    return records > 1 or (is_body and labelled > 1)


def _ends_in_list(above: Row, strip: Row) -> bool:
    """Tell a line whose only figures go on with lists from the line above, as "64, 65," does."""
    lists = {phrase.first for phrase in above.phrases if phrase.ending().endswith((",", ";"))}
    figures = {phrase.first for phrase in strip.phrases if phrase.is_value()}
    return bool(figures) and figures <= lists


def _is_bracketed(strip: Row) -> bool:
    """Tell a line that only adds a figure in brackets to each cell, such as its standard error."""
    return {phrase.opening()[0] for phrase in strip.phrases[1:]} <= {"(", "["}


def _without_notes(table: PageTable, frame: Frame) -> list[PageTable]:
    """Leave out the title and the notes that share a table's frame.

    Where most of the text runs from side to side, the frame is a page's, around several tables.
    """
    rows: dict[int, list[PageCell]] = {}
    for cell in table.cells:
        for row in range(cell.row, cell.row + cell.rowspan) if cell.phrases else ():
            rows.setdefault(row, []).append(cell)
    wide = {
        row: cells[0]
        for row, cells in rows.items()
        if len(cells) == 1 and cells[0].column <= 1 and 2 * cells[0].colspan >= len(frame.xs)
    }
    if not wide:
        return [table]
    wordy = [row for row, cell in wide.items() if _count_words([cell]) > LONG_NOTE]
    if len(wordy) > 2 and 2 * _count_words(list(wide.values())) > _count_words(table.cells):
        left_out = set(wide)
    else:
        left_out = set()
        for order in (sorted(rows), sorted(rows, reverse=True)):
            for row in order:
                if row not in wide or not (row in wordy or is_caption(wide[row].phrases[0])):
                    break
                left_out.add(row)
    parts: list[PageTable] = []
    for start, end in pairwise([-1, *sorted(left_out), len(frame.ys) - 1]):
        if end - start > 2:
            cells = [cell for cell in table.cells if start < cell.row <= end - cell.rowspan]
            box = (frame.ys[start + 1], frame.xs[0], frame.ys[end], frame.xs[-1])
            parts.append(PageTable(box, cells, table.method))
    return parts


def _count_words(cells: list[PageCell]) -> int:
    return sum(len(phrase.words) for cell in cells for phrase in cell.phrases)


def _is_filled(table: PageTable) -> bool:
    """Tell a table from a boxed note or a chart's grid: its text makes rows and columns."""
    counts: dict[int, int] = {}
    area = 0.0
    labels = 0  # cells with text in the first row or column, less those without
    for cell in table.cells:
        if cell.row == table.cells[0].row or cell.column == 0:
            labels += 1 if cell.phrases else -1
        if cell.phrases and cell.frame is not None:
            counts[cell.row] = counts.get(cell.row, 0) + 1
            area += (cell.frame[2] - cell.frame[0]) * (cell.frame[3] - cell.frame[1])
    top, left, bottom, right = table.box
    if sum(count > 1 for count in counts.values()) < 2:  # unless it is yet to be filled in
        width = counts.get(table.cells[0].row, 0)
        regular = len(table.cells) >= width * len(counts) > 2 * width
        return width > 1 and regular and labels >= sum(counts.values()) - 1
    if 3 * sum(counts.values()) < len(table.cells):
        return labels > 0  # a form
    return area > LEAST_FILLED * (bottom - top) * (right - left)


def _is_dense(table: PageTable, frame: Frame) -> bool:
    """Tell whether lines part the columns and most cells have text, whatever else they hold."""
    walls = frame.upright.between(frame.xs[0] + NARROWEST_CELL, frame.xs[-1] - NARROWEST_CELL)
    filled = sum(bool(cell.phrases) for cell in table.cells)
    return sum(wall.drawn for wall in walls) > 0 and 3 * filled > 2 * len(table.cells)
