cimport cython

from doc2dict.lexicon.numbering cimport Number
from doc2dict.model.lines cimport Line


@cython.final
cdef class Look:
    cdef readonly double size
    cdef readonly bint bold, italic, underline, caps, centered, run_in, emphatic, large
    cdef readonly int color
    cdef readonly str font


@cython.final
cdef class Heading:
    cdef public Py_ssize_t index, cut, forerunner
    cdef public Line line
    cdef public str title, rule, standardized, level_rule
    cdef public Look look
    cdef public Number number
    cdef public object mapped, extent
    cdef public tuple aliases, order
    cdef public bint sentence, childless, has_sequel
    cdef public double weight
    cdef public int declared, step, depth
