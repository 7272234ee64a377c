cimport cython

from doc2dict.lexicon.numbering cimport Number
from doc2dict.lexicon.sentences cimport dangles, has_letter, is_bulleted, is_statement, starts_lower, title_cased, width
from doc2dict.model.cells cimport Grid
from doc2dict.model.lines cimport Line
from doc2dict.structure.headings.wording cimport is_sentence, is_signing
from doc2dict.structure.records cimport Heading, Look


@cython.final
cdef class Candidate:
    cdef public Heading title
    cdef public str caption
    cdef public bint sentence, outlined, adrift, flawed
    cdef public int heads, peers, series, kind
    cdef public double score


cpdef bint stands_out(Heading title) except -1
cpdef bint may_hold(Heading above, Heading below) except -1
cpdef int extent_of(Heading title, list[Line] lines, starts) except -1
cpdef bint is_picture(Line line) except -1
cpdef bint is_running_text(Line line) except -1
cpdef bint is_item(Line line) except -1
