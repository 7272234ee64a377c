"""The stated limits. Each is far above what real documents need; past one, raise `LimitError`."""

# The largest EDGAR submissions are a few hundred megabytes, nearly all of it attachments.
MAX_INPUT_BYTES = 500_000_000  # of one file, before and after decompression
# Reading takes several times a document's size in memory.
MAX_DOCUMENT_BYTES = 150_000_000  # of one HTML or text document
# Old generators leave thousands of <font> tags open.
MAX_DEPTH = 20_000  # elements open at once
# Of one part of a Word or PowerPoint file. A thousand pages have about half a million elements.
MAX_XML_ELEMENTS = 5_000_000
MAX_XML_DEPTH = 200  # a table within a table adds three levels, and a text box about ten
MAX_TABLE_CELLS = 5_000_000  # of one table, after its spans are expanded
# PDFium sorts a row by insertion, in quadratic time. A full row of small print has 300 letters.
MAX_ROW_OBJECTS = 10_000  # pieces of text in one row of a PDF page, unless drawn from the left
# An A0 sheet at 200 dpi has 62 million.
MAX_PIXELS = 100_000_000  # of one rendered page
MAX_FILES = 10_000  # within one zip, portfolio or mailbox, at any depth
MAX_NESTING = 5  # files within files, such as a PDF in a zip in a mail
