cimport cython

from doc2dict.readers.html.markup cimport Markup


@cython.final
cdef class Tag:
    cdef Markup markup
    cdef bytes data
    cdef bytearray seen
    cdef readonly Py_ssize_t start, name_start, name_end, end
    cdef readonly int code
    cdef int names
    cdef readonly bint closes, is_empty, is_styled

    cdef bint read(self, Py_ssize_t start) except -1
    cdef bint is_named(self, bytes name) except -1
    cdef Py_ssize_t end_of_raw_text(self, bytes name) except -1
    cdef bint _spells(self, bytes name, Py_ssize_t at) except -1
    cdef Py_ssize_t _end_of_script(self) except -1
    cdef inline int _byte(self, Py_ssize_t at) noexcept
    cdef inline Py_ssize_t _skip_space(self, Py_ssize_t at) noexcept
    cdef Py_ssize_t _end_of_attributes(self, Py_ssize_t at) except -1
    cdef Py_ssize_t _end_of_value(self, Py_ssize_t at) except -1
    cdef Py_ssize_t _end_of_comment(self) except -1
    cdef inline _count_name(self, int code)
