cimport cython

from doc2dict.lexicon.sentences cimport ends_sentence
from doc2dict.readers.text.rows cimport Row
from doc2dict.readers.text.wording cimport is_item, is_titled, is_unfinished


@cython.final
cdef class Margins:
    cdef public Py_ssize_t left, right
    cdef public double middle


@cython.final
cdef class Paragraph:
    cdef public list rows, underlines
    cdef public bint is_title, is_double_spaced
    cdef public Py_ssize_t right


cpdef bint is_centred(Row row, Margins margins) except -1
