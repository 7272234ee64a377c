"""Find tables in a page's geometry.

`finder` runs these stages, which pass the classes of `records` between them:

1. Tables with a grid of rules: `lattice` builds frames of `rulings`, and `ruled` judges them.
2. Other tables, among the phrases left. `seeds` marks those that a rule or a header shows, and
   `zones` parts the rest of the page. `stream` takes each through `blocks`, `columns`,
   `edge_lines` and `row_joining`. `lookalikes` and `evidence` say whether the result is a table,
   and `assembly` and `header_cells` make its cells.
3. `cell_text` reads each cell's text, and hands the cells to `grids`.

`directed` runs the same stages on the area, columns or method that a `request` names.
"""
