cimport cython

from doc2dict.lexicon.amounts cimport kind_of


@cython.final
cdef class Cell:
    cdef public str text, link, kind
    cdef public list runs
    cdef public tuple box
    cdef public object tags
    cdef public int row, column, rowspan, colspan, first, last, height, start, end
    cdef public double indent, confidence
    cdef public bint header, bold


@cython.final
cdef class Grid:
    cdef public list rows, data, footnotes, extents
    cdef public int width, header_rows
    cdef public str title, preamble
