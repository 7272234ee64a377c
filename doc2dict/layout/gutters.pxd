cimport cython

from doc2dict.layout.rows cimport Phrase, sort_by, top_down
from doc2dict.layout.tables.records cimport Rulings


@cython.final
cdef class Band:
    cdef public list phrases
    cdef public double top, bottom
    cdef public bint taken, wrapped
    cdef public object section


@cython.final
cdef class Gutter:
    cdef public double left, right
    cdef public int first, last


@cython.final
cdef class Column:
    cdef public list phrases
    cdef public double top, left, bottom, right
    cdef public int wrapped
    cdef public bint later, beside


@cython.final
cdef class Section:
    cdef public Column left, right
    cdef public Section whole
    cdef public int first, end
    cdef public double x


cpdef double gap_above(list[Band] bands, int index)
cpdef bint straddles(Band band, double x)
cpdef bint outranks(Phrase title, Phrase text)
cpdef bint are_titles(list[Band] bands, int index, double x)
