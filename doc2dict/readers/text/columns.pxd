cimport cython

from doc2dict.readers.text.rows cimport Chunk, Row
from doc2dict.readers.text.wording cimport join_rows


@cython.final
cdef class Columns:
    cdef public list lefts, rights

    cpdef Py_ssize_t first_under(self, Chunk chunk) except -1
    cpdef Py_ssize_t last_under(self, Chunk chunk) except -1
