"""Make the grid that a person sees of a table's cells, whatever format they came from.

`repair` finds the columns, once `affixes` has put loose signs back on their amounts. Three things
are decided here for every format: where the `header` ends, whether the words of a cell are
`wrapping`, and whether the next table is a `continuation`. `splice` cuts and joins rows.
"""
