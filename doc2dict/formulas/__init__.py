"""Formulas: one small tree, which Word's equations, MathML and a PDF's glyphs each build.

`latex` and `plain` write the tree. A page's glyphs are `atoms`. `stacks` puts together those that
stand over one another, and `rows` reads those that stand side by side. `inline` and `displays` tell
formulas from prose, and `page` makes each formula one word, before layout sees the page.
"""
