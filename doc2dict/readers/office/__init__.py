"""Read workbooks, OpenDocument, RTF and the older Office formats, through firecrawl-anydoc.

`adapter` is the one place that calls it. `documents` makes lines of its paragraphs, lists and
tables, after `unseen` has cleaned the file. `workbooks` makes sections of its sheets.
"""
