"""Say what the numbers in a document's tables mean.

`reading` makes a `fact` of each figure. A tag that `xbrl` reads settles it. For the others:

1. `sheet` lays out one part of a table, with its `row_paths` and the `surroundings` above it.
2. `measures` gives unit and scale, by the figures' `kinds` and the document's `habits`.
3. `timing` gathers the `clues` of headers and labels, and asks `flows` which figures accrue.
4. `periods` makes dates of those, by the document's `calendar`.

Apart from these, `statements` finds a primary statement, and `filing` reads a filing's cover.
"""
