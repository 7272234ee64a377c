cimport cython

from doc2dict.model.cells cimport Grid


@cython.final
cdef class Line:
    cdef public str text, align, follows, hint, set_aside, printed_page, role, rule
    cdef public list runs
    cdef public Grid table
    cdef public object image, verdict
    cdef public tuple box, anchors, overleaf
    cdef public int page, last_page, rows, declared_level, list_level, level, start, end
    cdef public double indent, gap, confidence
    cdef public bint ends_early
