from doc2dict.lexicon.numbering cimport Number, read_number
from doc2dict.lexicon.sentences cimport is_letter, letters
from doc2dict.lexicon.captions cimport is_caption
from doc2dict.model.lines cimport Line
from doc2dict.structure.records cimport Heading, Look

cdef int OPENING
cdef double LINKED, ON_PAGE, STANDS_OUT, RUN_IN, PER_POINT, OPENS_PAGE, BELIEVED


cdef class Locator:
    cdef list body, titles
    cdef bint is_paged
    cdef dict by_key, targets, shifts
    cdef readonly dict folios, on_page
