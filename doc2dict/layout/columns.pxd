cimport cython

from doc2dict.layout.bands cimport Band, Gutter, clears, gap_above
from doc2dict.layout.rows cimport Phrase, sort_by, usual_size


@cython.final
cdef class Column:
    cdef public list phrases
    cdef public double top, left, bottom, right
    cdef public bint later, beside
