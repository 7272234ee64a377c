"""Say what the numbers in a document's tables mean.

`reading` makes a `fact` of each figure. A tag that `xbrl` reads settles it. For the others:

1. `sheet` lays out one part of a table, with its `sums`, `row_paths`, `shapes` and `surroundings`.
2. `measures` gives unit and scale, by the figures' `kinds` and the document's `habits`.
3. `timing` gathers the `clues` of headers and labels, and asks `flows` which figures accrue.
4. `periods` makes dates of those, by the document's `calendar`.

The primary statements are read first, since other tables are checked against them (`repeats`):

1. `statements` finds their tables, and `primary` the dates and units printed around them.
2. `ledger` gives each row one figure for each period.
3. `standard_lines` picks the rows, and `financials` checks the statements against each other.

Apart from these, `filing` reads a filing's cover, and `company` names any other report's company.
"""
