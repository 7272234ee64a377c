cimport cython

from doc2dict.readers.html.markup cimport Markup


@cython.final
cdef class Shared:
    cdef bytes written, name, code
    cdef Py_ssize_t number
    cdef bint is_cell
    cdef readonly str tag
    cdef readonly dict attributes
    cdef public object context, box


@cython.final
cdef class Shorthand:
    cdef list shared, guesses
    cdef dict known, fillers
    cdef Py_ssize_t last, code_end, coded
    cdef readonly Py_ssize_t blank_end
    cdef readonly list blanks

    cdef shorten(self, Markup markup, Py_ssize_t end)
    cdef Shared _look_up(self, bytes written, Py_ssize_t name_length)
    cdef Py_ssize_t drop_filler(self, Markup markup, Py_ssize_t start, bint is_data_cell) except -1
    cdef bint _is_blank(self, bytes filler) except -1
    cdef Shared find(self, node)
