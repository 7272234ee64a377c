"""Read the formats that only wrap HTML: `mime` for saved pages and mail, `book` for EPUB.

`pieces` gives a page the style sheets that lie beside it, and joins the readings of several.
"""
