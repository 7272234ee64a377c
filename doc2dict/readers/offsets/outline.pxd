cimport cython

from doc2dict.readers.html.markup cimport Markup

cdef int VOID, SHOWN, RAW, DRAWN, ITEM, FENCE, AROUND_CELLS, PRE


@cython.final
cdef class Span:
    cdef int start, end, first, last, kind, depth
    cdef long long code
    cdef Span parent


@cython.final
cdef class Outline:
    cdef Markup markup
    cdef list texts
    cdef Span open
    cdef int reached, base
    cdef bint is_markup, is_closed

    cdef Py_ssize_t _read_next(self, Py_ssize_t start) except -1
    cdef _add_words(self, Py_ssize_t start, Py_ssize_t end)
    cdef Py_ssize_t _blank_at(self, Py_ssize_t at, bint is_last) except -1
    cdef _add_text(self, int mark, int start, int end)
    cdef Py_ssize_t _add_tag(self) except -1
    cdef _end(self, long long code, int end)
    cdef _close(self, Span outer)
    cdef tuple widen(self, Span first, Span last, bint is_cell)
