cimport cython

from doc2dict.model.geometry cimport Word
from doc2dict.model.cells cimport Grid
from doc2dict.layout.rows cimport Phrase


@cython.final
cdef class Ruling:
    cdef public double position, start, end
    cdef public bint drawn


@cython.final
cdef class Rulings:
    cdef public list items

    @cython.locals(low=Py_ssize_t, high=Py_ssize_t, middle=Py_ssize_t, rule=Ruling)
    cpdef Py_ssize_t index(self, double position)
    cpdef list between(self, double low, double high)
    @cython.locals(index=Py_ssize_t, rule=Ruling)
    cpdef bint crosses(self, double low, double high, double point)
    @cython.locals(index=Py_ssize_t, rule=Ruling, best=double, length=double, position=double)
    cpdef double cover(self, double low, double high, double start, double end)
    cpdef bint run_across(self, double low, double high, double start, double end)


@cython.final
cdef class TableColumn:
    cdef public double left, right
    cdef public set lines
    cdef public int figures, values, texts, capitals
    cdef public Phrase heading

    cpdef count(self, Phrase phrase)
    cpdef bint is_named(self)
    cpdef bint is_numeric(self)


@cython.final
cdef class PageCell:
    cdef public int row, column, rowspan, colspan
    cdef public list phrases
    cdef public bint header
    cdef public tuple frame


@cython.final
cdef class PageTable:
    cdef public tuple box
    cdef public list cells, words
    cdef public str method
    cdef public Grid grid
    cdef public object verdict
