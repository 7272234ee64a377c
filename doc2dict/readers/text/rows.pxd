cimport cython

from doc2dict.readers.text.wording cimport label_end, marker_end


@cython.final
cdef class Chunk:
    cdef public str text
    cdef public Py_ssize_t left, right
    cdef public bint is_amount, is_stroke


@cython.final
cdef class Row:
    cdef public str text
    cdef public Py_ssize_t left, right, blanks, page, gap, table, label
    cdef public bint has_dots, is_odd, is_rule, opens_body
    cdef list _chunks
    cdef Py_ssize_t _marker
    cpdef Py_ssize_t marker(self) except -1
    cpdef list chunks(self)
