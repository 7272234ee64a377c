cimport cython

from doc2dict.layout.gutters cimport Band, Gutter, gap_above, straddles
from doc2dict.layout.rows cimport Phrase, sort_by
from doc2dict.layout.tables.records cimport Rulings


@cython.final
cdef class Column:
    cdef public list[Phrase] phrases
    cdef public double top, left, bottom, right, width
    cdef public int wrapped
    cdef public bint later, beside


@cython.final
cdef class Section:
    cdef public list[Band] bands
    cdef public Column left, right
    cdef public Section whole
    cdef public int first, end
    cdef public double x


cpdef bint outranks(Phrase title, Phrase text)
cpdef bint are_titles(list[Band] bands, int index, double x)
