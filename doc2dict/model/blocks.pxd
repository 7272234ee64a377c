cimport cython

from doc2dict.model.cells cimport Grid


@cython.final
cdef class Block:
    cdef public int id, page, last_page, depth, end, list_level
    cdef public str kind, text, section_class, standardized_title, anchor, rule, level_rule
    cdef public str hint, printed_page
    cdef public tuple aliases, box, offsets, overleaf
    cdef public Grid table
    cdef public object image, verdict
    cdef public list runs
    cdef public double confidence
    cdef public bint run_in
