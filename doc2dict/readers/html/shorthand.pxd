cimport cython

from doc2dict.readers.html.markup cimport Markup

cdef int PHRASE, LINK, BLOCK, GROUP, ROW, CELL, COLUMN, IN_FOLDED_TABLE


@cython.final
cdef class Name:
    cdef readonly str tag
    cdef long long code
    cdef tuple closers
    cdef int kind, keeps, adds


@cython.final
cdef class Tagger:
    cdef readonly object tagging
    cdef list numbers
    cdef dict indexes
    cdef Py_ssize_t opened, done

    cdef Py_ssize_t keep_number(self, Markup tag) except -2
    cdef keep_words(self, Markup markup, Py_ssize_t start, Py_ssize_t end)


@cython.final
cdef class Shared:
    cdef bytes written, closer
    cdef Name name
    cdef Py_ssize_t number
    cdef int kind
    cdef bint is_empty
    cdef dict attributes, boxes
    cdef object context, box


@cython.final
cdef class Shorthand:
    cdef Markup markup
    cdef Tagger tagger
    cdef list shared, guesses, open, folds, steps
    cdef dict known
    cdef set failed
    cdef Py_ssize_t last, turn, marked
    cdef Py_ssize_t[64] starts
    cdef int[64] outer
    cdef int depth, allowed, cells

    cdef Py_ssize_t fold(self, Py_ssize_t start, bint links, bint blocks) except -2
    cdef inline Py_ssize_t _open(self, Py_ssize_t start) except -2
    cdef inline Shared _guess(self, Py_ssize_t slot, Py_ssize_t start)
    cdef bint _close_unclosed(self, Py_ssize_t at) except -1
    cdef inline bint _push(self, Shared shared, Py_ssize_t start) except -1
    cdef inline Py_ssize_t _close(self, Py_ssize_t start) except -2
    cdef inline _end_text(self, Py_ssize_t start, Py_ssize_t end)
    cdef Shared _look_up(self)
    cdef Py_ssize_t _drop_comment(self) except -2
    cdef Py_ssize_t _drop_number(self) except -2
