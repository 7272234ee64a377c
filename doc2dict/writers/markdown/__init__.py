"""Write blocks as CommonMark, with GitHub's pipe tables and footnotes.

`blocks` writes each kind of node, with `lists`, `footnotes` and `pipe_tables` for those kinds.
`inline` writes emphasis and links, `dollars` writes formulas, and `escapes` keeps the rest from
being read as markup.
"""

from doc2dict.writers.markdown.blocks import to_markdown

__all__ = ["to_markdown"]
