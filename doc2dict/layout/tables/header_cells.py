"""Make cells of an unruled table's header, and find the columns that each heading spans."""

from __future__ import annotations

from doc2dict.layout.tables.records import (
    PageCell,
    Phrase,
    PhraseStrip,
    Ruling,
    Rulings,
    TableColumn,
)

# In type sizes.
WRAPPED = 1.4  # between the lines of one heading
OFF_CENTRE = 1.5  # how far a centred heading may stray


def lowest_headings(header: list[PhraseStrip], level: Rulings) -> list[Phrase]:
    """Return the header's phrases that have none below them: each names one column."""
    lowest: list[Phrase] = []
    below: list[Phrase] = []
    for strip in reversed(header):
        for phrase in strip.phrases:
            rule = _underline(phrase, strip, header, level)
            left = phrase.left if rule is None else rule.start
            right = phrase.right if rule is None else rule.end
            for other in below:
                if other.left < right and left < other.right:
                    break
            else:
                lowest.append(phrase)
        below += strip.phrases
    return lowest


def header_cells(
    header: list[PhraseStrip], columns: list[TableColumn], level: Rulings
) -> list[PageCell]:
    """Stack the header's phrases into cells, with a row for each tier of spanning headings."""
    cells: list[PageCell] = []
    latest: list[PageCell | None] = [None] * len(columns)  # the lowest cell so far in each column
    for index in range(len(header) - 2, -1, -1):
        if not _span_evenly(header[index], header, columns):
            _widen(header[index], header, columns, level)
        _follow_last_lines(header[index], header[index + 1 : index + 3], level)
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


def _continues(cell: PageCell, phrase: Phrase, level: Rulings) -> bool:
    above = cell.phrases[-1]
    if cell.column != phrase.first or cell.column + cell.colspan - 1 != phrase.last:
        return above.baseline == phrase.baseline and phrase.last < cell.column + cell.colspan
    centre = phrase.centre()
    return cell.colspan == 1 or not level.crosses(above.baseline, phrase.top + 1, centre)


def _follow_last_lines(strip: PhraseStrip, lower: list[PhraseStrip], level: Rulings) -> None:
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


def _span_evenly(strip: PhraseStrip, header: list[PhraseStrip], columns: list[TableColumn]) -> bool:
    """Let each of a line's headings span an equal group of columns, if it plainly names one.

    It does where the groups repeat the same lower headings, or where it is centred on its group.
    """
    names: list[Phrase] = [phrase for phrase in strip.phrases if phrase.last > 0]
    count = len(names)
    size = (len(columns) - 1) // max(count, 1)
    if count < 2 or size < 2 or count * size != len(columns) - 1:
        return False
    labels = [_text(phrase) for phrase in header[-1].phrases if phrase.first > 0]
    repeated = labels == labels[:size] * count and len({_text(name) for name in names}) == count
    groups = [(1 + index * size, (index + 1) * size) for index in range(count)]
    for name, (first, last) in zip(names, groups, strict=True):
        offset = (columns[first].left + columns[last].right - name.left - name.right) / 2
        centred = abs(offset) < OFF_CENTRE * name.size and not _is_stacked(name, header)
        if not (first <= name.last <= last and (repeated or centred)):
            return False
    for name, (first, last) in zip(names, groups, strict=True):
        name.first, name.last = first, last
    return True


def _text(phrase: Phrase) -> str:
    return "".join([word.text for word in phrase.words])


def _widen(
    strip: PhraseStrip, header: list[PhraseStrip], columns: list[TableColumn], level: Rulings
) -> None:
    """Give each heading all the columns that its underline covers, or that it is centred over."""
    grouping = len(strip.phrases) == 1 and strip is header[0]
    for phrase in strip.phrases:
        grouping = grouping or phrase.last > phrase.first or not _is_over(phrase, columns)
    low = 0
    for index in range(len(strip.phrases)):
        phrase = strip.at(index)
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
            high = strip.at(index + 1).first if index + 1 < len(strip.phrases) else len(columns)
            _centre_over(phrase, columns, max(low, min(phrase.first, 1)), high)
        low = phrase.last + 1


def _underline(
    phrase: Phrase, strip: PhraseStrip, header: list[PhraseStrip], level: Rulings
) -> Ruling | None:
    """Return the rule under a heading and no other of its line, above more of the header."""
    centre = phrase.centre()
    bottom = _space_below(phrase, header)
    for rule in level.between(phrase.baseline, bottom):
        if rule.start < centre < rule.end:
            for other in strip.phrases:
                if other is not phrase and rule.start < other.centre() < rule.end:
                    return None
            return rule
    return None


def _is_ruled_under(phrase: Phrase, header: list[PhraseStrip], level: Rulings) -> bool:
    centre = phrase.centre()
    return level.crosses(phrase.baseline, _space_below(phrase, header), centre)


def _space_below(phrase: Phrase, header: list[PhraseStrip]) -> float:
    """Return how far down a rule can be to underline a heading and not the one below it."""
    for strip in header:
        for below in strip.phrases:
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


def _is_stacked(phrase: Phrase, header: list[PhraseStrip]) -> bool:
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


def _centre_over(phrase: Phrase, columns: list[TableColumn], low: int, high: int) -> None:
    """Widen a heading to the most columns, from `low` and before `high`, that it is centred on."""
    centre = phrase.centre()
    first = phrase.first
    last = phrase.last
    while True:
        offset = (columns[first].left + columns[last].right) / 2 - centre
        if abs(offset) < OFF_CENTRE * phrase.size:
            phrase.first, phrase.last = first, last
            if last > first and first == low:
                return
        if offset > 0:
            first -= 1
        else:
            last += 1
        if first < low or last >= high:
            return
