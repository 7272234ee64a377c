"""Read a PDF as lines in reading order.

`reader` goes through the pages. `pdfium` reads each as a `Page`, with `spelling` to correct its
characters, and `layout` makes lines of that. `bookmarks` then gives titles their levels.
"""

from doc2dict.readers.pdf.reader import read_pdf

__all__ = ["read_pdf"]
