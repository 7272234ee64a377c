from doc2dict.formulas.atoms cimport Atom
from doc2dict.model.geometry cimport Page, Word
from doc2dict.readers.pdf.pdfium.calls cimport Calls
from doc2dict.readers.pdf.pdfium.graphics cimport Matrix
from doc2dict.readers.pdf.pdfium.pen cimport Pen

cdef double AXIS
cdef int WORD, LETTER, DIGIT, OPERATOR, RELATION, LARGE, OPEN, CLOSE, ACCENT
