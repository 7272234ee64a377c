"""Formulas: one small tree, which Word's equations, MathML and a PDF's glyphs each build.

`latex` and `plain` write the tree. `glyphs`, `stacks`, `rows`, `inline`, `displays` and `page` read
it from a page, in that order.
"""
