"""The only code that touches PDFium. It hands out plain records.

`file` opens a PDF, asks `catalog` about the whole, and reads a page in these passes:

1. `objects` walks what it draws, with `graphics` for paths and `overlaps` for overprinted text.
2. `annotations` reads its fields and notes.
3. `covers` suspects text of being unseen, and `sight` looks.
4. `text` scans its characters, with `pen` and `fonts` for their style. `glyphs` finds the
   characters that PDFium does not know.
5. `marks` adds tags and links.

Whatever is called once per character or object goes through `calls`.
"""

from doc2dict.readers.pdf.pdfium.file import PdfFile

__all__ = ["PdfFile"]
