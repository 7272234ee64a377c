cimport cython

from doc2dict.model.lines cimport Line
from doc2dict.model.runs cimport Run, Style
from doc2dict.readers.ooxml.tree cimport Element


@cython.final
cdef class PageCounter:
    cdef public int number
    cdef public bint is_used

    cpdef turn(self)


@cython.final
cdef class Inline:
    cdef public object last_item, paragraph
    cdef public list attached
    cdef public str own_mark
    cdef object part, styles, notes, lists
    cdef PageCounter pages
    cdef dict looks, shared_runs
    cdef list lines, runs, pieces, turns, anchors, fields
    cdef str link
    cdef int page, in_code
    cdef Py_ssize_t added
    cdef bint is_code

    cpdef set_style(self, paragraph)
    cpdef read(self, Element node)
    cpdef add(self, str text, Style style)
    cpdef list take_lines(self)
    cdef _end_line(self)
    cpdef bint read_known(self, bytes markup) except -1
    cdef tuple _known(self, bytes run)
    cdef _add_known(self, tuple known)
    cdef bint _learn(self, bytes opening) except -1
    cdef _read_run(self, Element run)
    cdef _read_in_run(self, list[Element] nodes, Style style)
    cdef _add_typed(self, str text, Style style)
    cdef Style _style(self, Element properties)
    cdef _read_special(self, Element node, Style style)
    cdef _read_field_mark(self, Element mark, Style style)


cpdef str tidy(str typed)
