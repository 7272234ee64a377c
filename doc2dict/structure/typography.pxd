cimport cython

from doc2dict.model.lines cimport Line
from doc2dict.model.runs cimport Run, Style
from doc2dict.lexicon.sentences cimport has_letter, in_capitals
from doc2dict.structure.records cimport Look
from doc2dict.lexicon.numbering cimport Number

cdef Py_ssize_t SHORTEST_LABEL
cdef double SPECK, SMALLER, SHORT_LINE_SHARE, SHORT_TITLE_SHARE

cpdef Style main_style(Line line)

@cython.final
cdef class Typography:
    cdef readonly Style body
    cdef readonly tuple body_face
    cdef readonly bint typeset, typed
    cdef set prose
    cdef dict emphases, looks

    cpdef bint is_small(self, Style style) except -1
    cpdef bint is_large(self, Style style) except -1
    cpdef bint is_emphatic(self, Style style) except -1
    cpdef Py_ssize_t emphasis_end(self, Line line, Py_ssize_t label_end) except -1
    cpdef Style title_style(self, Line line, Py_ssize_t start, Py_ssize_t end)
    cpdef Look look_of(self, Line line, Py_ssize_t cut, Number number)
