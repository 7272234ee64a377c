cimport cython

from doc2dict.model.lines cimport Line
from doc2dict.model.runs cimport Run, Style
from doc2dict.readers.html.cascade cimport Box
from doc2dict.model.cells cimport Cell


@cython.final
cdef class Row:
    cdef public list cells, contents, before
    cdef public str kind
    cdef public Py_ssize_t length
    cdef public bint nests


@cython.final
cdef class Table:
    cdef readonly list rows, foot
    cdef readonly double indent
    cdef readonly bint layout
    cdef readonly int width
    cdef public Py_ssize_t start
    cdef public Line last
    cdef list spanning, before
    cdef readonly Row row
    cdef dict covered
    cdef int number, column
    cdef bint in_head, in_foot
    cdef Py_ssize_t size

    cpdef start_group(self, str group)
    cpdef start_row(self)
    cpdef end_row(self)
    cpdef skip_cell(self, Box box, dict attributes)
    cdef int _advance(self, Box box) except -1
    cpdef add_cell(self, Box box, dict attributes, list[Line] lines, Py_ssize_t start)
