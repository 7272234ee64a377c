"""Read a PDF as lines in reading order.

`reader` goes through the pages. `pdfium` reads each as a `Page`, with `spelling` to correct its
characters, and `layout` makes lines of that. `bookmarks` then gives titles their levels.
"""

from doc2dict.readers.page_ranges import select_pages
from doc2dict.readers.pdf.reader import load_page, read_pdf, refuse_if_unread

__all__ = ["load_page", "read_pdf", "refuse_if_unread", "select_pages"]
