cimport cython

from doc2dict.model.cells cimport Cell, Grid
from doc2dict.model.lines cimport Line
from doc2dict.readers.html.markup cimport Markup
from doc2dict.readers.offsets.outline cimport Outline, Span


@cython.final
cdef class Finder:
    cdef Outline outline
    cdef bytes visible
    cdef bytearray taken
    cdef int[::1] starts
    cdef list owners, firsts
    cdef Py_ssize_t floor

    cdef _note(self, Span owner, Py_ssize_t first)
    cpdef tuple find_line(self, str text)
    cdef tuple find_cells(self, list rows, int header_rows)
    cdef tuple _take_words(self, str text, Py_ssize_t at, bint is_cell)
    cdef int _below(self, int first, int last, bytes word, int at) except -2
    cdef int _column(self, int at) except? -2
    cdef Py_ssize_t _seek(self, bytes key, Py_ssize_t at, Py_ssize_t end) except -2
    cdef Py_ssize_t _take(self, Py_ssize_t start, Py_ssize_t length) except -2
    cdef bint _is_edge(self, Py_ssize_t at) except -1
    cdef tuple _range(self, Py_ssize_t start, Py_ssize_t end)
