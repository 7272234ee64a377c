cimport cython

from doc2dict.model.runs cimport Style


@cython.final
cdef class Word:
    cdef public str text, tag, link
    cdef public Style style
    cdef public double top, left, bottom, right, baseline, confidence
    cdef public int chunk, angle
    cdef public bint spaced


@cython.final
cdef class Shape:
    cdef public str kind
    cdef public double top, left, bottom, right
    cdef public int color


@cython.final
cdef class Page:
    cdef public int number
    cdef public double width, height
    cdef public list words, shapes, pictures
    cdef public bint garbled
