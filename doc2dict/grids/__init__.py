"""Make the grid that a person sees of a table's cells, whatever format they came from.

`repair` finds the columns and the header, once `affixes` has put loose signs back on their amounts.
`splice` is the one place where rows are cut out of a grid or joined on.
"""
