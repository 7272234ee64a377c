"""Find tables in a page's geometry.

`finder` runs these stages, which pass the classes of `records` between them:

1. `rulings` makes rules of the shapes, and `phrases` gathers the words.
2. Ruled tables: `lattice` builds frames, and `ruled` decides which are tables.
3. Unruled tables, among the phrases left: `zones` sets prose aside, and `stream` goes through
   `blocks`, `header_lines`, `columns`, `edge_lines` and `row_joining`. `lookalikes` and
   `evidence` say whether the result is a table, and `header_cells` stacks its header.
4. `cell_text` reads each cell's text, and hands the cells to `grids`.

`directed` runs the same stages on the area, columns or method that a `request` names.
"""
