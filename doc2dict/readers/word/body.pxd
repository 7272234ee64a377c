cimport cython

from doc2dict.model.lines cimport Line
from doc2dict.model.runs cimport Run, Style
from doc2dict.readers.ooxml.tree cimport Element
from doc2dict.readers.word.inline cimport Inline, PageCounter, tidy


@cython.final
cdef class Format:
    cdef object style, item
    cdef Style label_style
    cdef str hint, align
    cdef int level
    cdef double left, first, before, after
    cdef bint is_removed, ends_section, turns_page, runs_on


@cython.final
cdef class Story:
    cdef readonly object shared
    cdef readonly PageCounter pages
    cdef readonly list[Line] lines, sections
    cdef readonly dict labelled, outlined
    cdef object part, styles
    cdef tuple formats
    cdef Inline text
    cdef Line open_line
    cdef double gap
    cdef int boxes
    cdef bint is_hidden

    cdef read(self, Element node)
    cpdef list read_all(self, Element parent)
    cdef _read_paragraph(self, Element node)
    cdef Format _format(self, Element own)
    cdef _add_label(self, str label, level, Style style, list[Line] lines)
    cdef _place(self, list[Line] lines, Format format)
