"""Find the declarations of a document's style sheets that apply to each element.

A site's sheets are mostly for its other pages, so each step is put off until an element needs it.
`rules` cuts a sheet into rules, `conditions` judges their at-rules, `selectors` reads a selector
once the walk has met every name in it, and `matching` tries it on the elements that follow.

A rule that is not understood may show text, but never hides any.
"""

from doc2dict.readers.html.sheets.matching import Sheets

__all__ = ["Sheets"]
