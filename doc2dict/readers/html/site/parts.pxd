cimport cython

from doc2dict.model.cells cimport Cell, Grid
from doc2dict.model.lines cimport Line
from doc2dict.model.runs cimport Run
from doc2dict.readers.html.site.names cimport kinds_named, kinds_opened


@cython.final
cdef class Tally:
    cdef public double length, free
    cdef public int count


@cython.final
cdef class Part:
    cdef public Part parent, holder
    cdef public Tally path, series, cards
    cdef public str tag, name
    cdef public long long named, kinds
    cdef public double length, linked, prose, free, weight
    cdef public int lines, headings, images, first, last

    cdef bint holds(self, Part other) noexcept


@cython.final
cdef class Text:
    cdef public Line line
    cdef public Part part
    cdef public str text
    cdef public double length, linked, prose, free
    cdef public long long opening
    cdef public bint is_repeat
    cdef public Tally same
