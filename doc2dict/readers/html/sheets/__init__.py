"""Find the declarations of a document's style sheets that apply to each element.

A site's sheets are mostly for its other pages. `rules` cuts a sheet into rules, and keeps only
those whose names the page has; `conditions` judges their at-rules. `selectors` reads the rest into
steps, and `matching` follows those through the elements as the walk meets them.

A rule that is not understood may show text, but never hides any.
"""

from doc2dict.readers.html.sheets.matching import Sheets

__all__ = ["Sheets"]
