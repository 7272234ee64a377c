cimport cython

from doc2dict.layout.rows cimport Phrase, sort_by, top_down


@cython.final
cdef class Band:
    cdef public list[Phrase] phrases
    cdef public double top, bottom
    cdef public bint taken, wrapped, flanked
    cdef public object section


@cython.final
cdef class Gutter:
    cdef public double left, right
    cdef public int first, last


cpdef double gap_above(list[Band] bands, int index)
cpdef bint straddles(Band band, double x)
