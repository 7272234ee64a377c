"""Make cells of an unruled table's header, and find the columns that each heading spans."""

from __future__ import annotations

from math import inf

from doc2dict.layout.rows import Phrase, Row
from doc2dict.layout.tables.blocks import is_remark
from doc2dict.layout.tables.records import PageCell, Ruling, Rulings, TableColumn

# In type sizes.
WRAPPED = 1.4  # between the lines of one heading
BESIDE = 0.8  # between lines that stand side by side
OFF_CENTRE = 1.5  # how far a centred heading may stray


def lowest_headings(header: list[Row], level: Rulings) -> list[Phrase]:
    """Return the header's phrases that have none below them: each names one column."""
    lowest: list[Phrase] = []
    below: list[Phrase] = []
    for strip in reversed(header):
        if _spans_beneath(strip, header):
            continue
        ruled = bool(below) and 2 * len(strip.phrases) <= len(lowest)
        for phrase in strip.phrases:
            rule = _underline(phrase, strip, header, level)
            left = phrase.left if rule is None else rule.start
            right = phrase.right if rule is None else rule.end
            if not any(other.left < right and left < other.right for other in below) and not (
                ruled and _is_between(phrase, below) and _is_ruled_under(phrase, header, level)
            ):
                lowest.append(phrase)
        below += strip.phrases
    return lowest


def _is_between(phrase: Phrase, others: list[Phrase]) -> bool:
    return min(other.left for other in others) < phrase.centre() < max(o.right for o in others)


def _spans_beneath(strip: Row, header: list[Row]) -> bool:
    """Tell a sparse line, such as the units, that stands between the headings above it."""
    index = header.index(strip)
    if not index:
        return False
    above = max(header[max(index - 2, 0) : index], key=lambda line: len(line.phrases))
    names = [phrase for phrase in strip.phrases if _is_between(phrase, above.phrases)]
    if len(names) == 1 and is_remark(names[0]) and len(names[0].words) > 1:
        slack = 0.0 if len(above.phrases) > 2 and len(names[0].words) > 2 else 1.0
    else:
        slack = strip.size / 2
    return (
        0 < 2 * len(names) <= len(above.phrases)
        and (len(names) > 1 or is_remark(names[0]))
        and all(
            name.offset(other) >= slack
            for name in names
            for line in header
            for other in line.phrases
            if other is not name and (line is above or not is_remark(name))
        )
    )


def header_cells(header: list[Row], columns: list[TableColumn], level: Rulings) -> list[PageCell]:
    """Stack the header's phrases into cells, with a row for each tier of spanning headings."""
    cells: list[PageCell] = []
    latest: list[PageCell | None] = [None] * len(columns)  # the lowest cell so far in each column
    for index in range(len(header) - 1, -1, -1):
        strip = header[index]
        if _spans_beneath(strip, header):
            _centre([phrase for phrase in strip.phrases if phrase.last > 0], header, columns)
        elif index + 1 < len(header):
            if not _span_evenly(strip, header, columns):
                _widen(strip, header, columns, level)
            _follow_last_lines(strip, header[index + 1 : index + 3], level)
    for strip in header:
        for phrase in strip.phrases:
            above = latest[phrase.first]
            if above is not None and _continues(above, phrase, level):
                above.phrases.append(phrase)
                continue
            cell = PageCell(0, phrase.first, 1, phrase.last - phrase.first + 1)
            cell.header = True
            cell.phrases.append(phrase)
            cells.append(cell)
            for column in range(phrase.first, phrase.last + 1):
                above = latest[column]
                if above is not None:
                    cell.row = max(cell.row, above.row + 1)
                latest[column] = cell
    depth = max([cell.row + 1 for cell in cells], default=0)
    for cell in cells:
        if all(lowest is cell for lowest in latest[cell.column : cell.column + cell.colspan]):
            cell.rowspan = depth - cell.row
    return cells


def _offset(phrase: Phrase, span: tuple[int, int], columns: list[TableColumn]) -> float:
    """Return how many type sizes to the right of a phrase's middle that of some columns is."""
    first, last = columns[span[0]], columns[span[1]]
    offset = (first.left + last.right) / 2 - phrase.centre()
    if first.heading is not None and last.heading is not None and first is not last:
        # Figures keep to one side of their cells, while the lowest headings are often centred.
        offset = min(
            offset, (first.heading.centre() + last.heading.centre()) / 2 - phrase.centre(), key=abs
        )
    return offset / phrase.size


def _continues(cell: PageCell, phrase: Phrase, level: Rulings) -> bool:
    above = cell.phrases[-1]
    if cell.column != phrase.first or cell.column + cell.colspan - 1 != phrase.last:
        return above.baseline == phrase.baseline and phrase.last < cell.column + cell.colspan
    centre = phrase.centre()
    return cell.colspan == 1 or not level.crosses(above.baseline, phrase.top + 1, centre)


def _follow_last_lines(strip: Row, lower: list[Row], level: Rulings) -> None:
    """Give each line of a wrapped heading the span that was found for the line below it."""
    for phrase in strip.phrases:
        centre = phrase.centre()
        for below in [below for line in lower for below in line.phrases]:
            if (
                below.last > below.first
                and below.offset(phrase) < phrase.size / 3
                and below.baseline - phrase.baseline < WRAPPED * phrase.size
                and not level.crosses(phrase.baseline, below.top + 1, centre)
            ):
                phrase.first, phrase.last = below.first, below.last


def _span_evenly(strip: Row, header: list[Row], columns: list[TableColumn]) -> bool:
    """Let each of a line's headings span an equal group of columns, if it plainly names one.

    It does where the groups repeat the same lower headings, or where it is centred on its group.
    """
    names = [phrase for phrase in strip.phrases if phrase.last > 0]
    count = len(names)
    size, left_over = divmod(len(columns) - 1, max(count, 1))
    if count < 2 or size < 2 or left_over:
        return False
    groups = [(1 + index * size, (index + 1) * size) for index in range(count)]
    lowest = max(header[header.index(strip) + 1 :], key=lambda line: len(line.phrases))
    labels = [_text(phrase) for phrase in lowest.phrases if phrase.first > 0]
    repeated = labels == labels[:size] * count and len({_text(name) for name in names}) == count
    for name, (first, last) in zip(names, groups, strict=True):
        centred = abs(_offset(name, (first, last), columns)) < OFF_CENTRE
        centred = centred and not _is_stacked(name, header)
        if not (first <= name.last <= last and (repeated or centred)):
            return False
    for name, (first, last) in zip(names, groups, strict=True):
        name.first, name.last = first, last
    return True


def _text(phrase: Phrase) -> str:
    return "".join([word.text for word in phrase.words])


def _widen(strip: Row, header: list[Row], columns: list[TableColumn], level: Rulings) -> None:
    """Give each heading all the columns that its underline covers, or that it is centred over."""
    grouping = len(strip.phrases) == 1 and strip is header[0]
    for phrase in strip.phrases:
        grouping = grouping or phrase.last > phrase.first or not _is_over(phrase, columns)
    centred: list[Phrase] = []
    for phrase in strip.phrases:
        rule = _underline(phrase, strip, header, level)
        covered = [] if rule is None else _covered(rule, columns)
        if covered and (covered[0] > 0 or len(covered) < len(columns)):
            phrase.first, phrase.last = covered[0], covered[-1]
        elif (
            phrase.last > 0
            and not phrase.opening().islower()
            and (
                _is_ruled_under(phrase, header, level)
                or (grouping and not _is_stacked(phrase, header))
            )
        ):
            centred.append(phrase)
    _centre(centred, header, columns)


def _room(phrase: Phrase, header: list[Row], count: int) -> tuple[int, int]:
    """Return the column past the headings on the left, and the first of those on the right."""
    low, high = min(phrase.first, 1), count
    for strip in header:
        if abs(strip.baseline - phrase.baseline) < BESIDE * phrase.size:
            for other in strip.phrases:
                if other.right <= phrase.left:
                    low = max(low, other.last + 1)
                elif other.left >= phrase.right:
                    high = min(high, other.first)
    return low, high


def _underline(phrase: Phrase, strip: Row, header: list[Row], level: Rulings) -> Ruling | None:
    """Return the rule under a heading and no other of its line, above more of the header."""
    centre = phrase.centre()
    bottom = _space_below(phrase, header)
    for rule in level.between(phrase.baseline, bottom):
        if rule.start < centre < rule.end:
            for other in strip.phrases:
                if other is not phrase and rule.start < other.centre() < rule.end:
                    return None
            for lower in header:
                if phrase.bottom < lower.baseline < rule.position and any(
                    rule.start < other.centre() < rule.end for other in lower.phrases
                ):
                    return None  # it underlines a lower heading
            return rule
    return None


def _is_ruled_under(phrase: Phrase, header: list[Row], level: Rulings) -> bool:
    centre = phrase.centre()
    return level.crosses(phrase.baseline, _space_below(phrase, header), centre)


def _space_below(phrase: Phrase, header: list[Row]) -> float:
    """Return how far down a rule can be to underline a heading and not the one below it."""
    for strip in header:
        for below in strip.phrases if strip.bottom > phrase.bottom else ():
            if below.baseline > phrase.bottom and below.overlaps(phrase):
                return min(below.baseline - 0.3 * below.size, phrase.baseline + 2 * phrase.size)
    return min(header[-1].middle(), phrase.baseline + 2 * phrase.size)


def _covered(rule: Ruling, columns: list[TableColumn]) -> list[int]:
    return [
        index
        for index, column in enumerate(columns)
        if rule.start < (column.left + column.right) / 2 < rule.end
    ]


def _is_over(phrase: Phrase, columns: list[TableColumn]) -> bool:
    column = columns[phrase.first]
    return column.left < phrase.centre() < column.right


def _is_stacked(phrase: Phrase, header: list[Row]) -> bool:
    """Tell whether the next line of a heading lines up under a phrase, in one column."""
    for strip in header:
        if 0 < strip.baseline - phrase.baseline < WRAPPED * phrase.size:
            for below in strip.phrases:
                if (
                    below.offset(phrase) < 1
                    and below.first == below.last
                    and phrase.first == phrase.last
                ):
                    return True
    return False


def _centre(names: list[Phrase], header: list[Row], columns: list[TableColumn]) -> None:
    """Widen a line's headings to columns that they are centred on, so as to cover the most."""
    best: dict[int, tuple[float, list[tuple[int, int]]]] = {-1: (0.0, [])}  # by last column taken
    for name in names:
        reached: dict[int, tuple[float, list[tuple[int, int]]]] = {}
        for first, last, offset in _centred_spans(
            name, columns, *_room(name, header, len(columns))
        ):
            open_to = [so_far for taken, so_far in best.items() if taken < first]
            score, spans = max(open_to or [min(best.values())])
            score += last - first - offset / 2 if open_to else -len(columns)
            reached[last] = max(reached.get(last, (-inf, [])), (score, [*spans, (first, last)]))
        best = reached
    for name, span in zip(names, max(best.values())[1], strict=True):
        name.first, name.last = span


def _centred_spans(
    phrase: Phrase, columns: list[TableColumn], low: int, high: int
) -> list[tuple[int, int, float]]:
    """Return the spans from `low` and before `high` that suit a heading, each with its offset."""
    first, last = phrase.first, phrase.last
    spans = [(first, last, abs(_offset(phrase, (first, last), columns)))]
    while first >= low and last < high:
        offset = _offset(phrase, (first, last), columns)
        if abs(offset) < OFF_CENTRE:
            spans.append((first, last, abs(offset)))
        if offset > 0:
            first -= 1
        else:
            last += 1
    return spans
