cimport cython


@cython.final
cdef class Markup:
    cdef readonly bytes data
    cdef const unsigned char* chars
    cdef bytearray buffer, seen
    cdef Py_ssize_t length, start, name_end, end, size, copied
    cdef long long code
    cdef int names
    cdef bint closes, is_empty, is_styled, has_class

    cdef int byte(self, Py_ssize_t at) noexcept
    cdef Py_ssize_t find(self, int byte, Py_ssize_t start) noexcept
    cdef bint holds(self, bytes piece, Py_ssize_t start) except -1
    cdef bytes cut(self, Py_ssize_t start, Py_ssize_t end)
    cdef str plain_text(self, Py_ssize_t end)
    cdef Py_ssize_t skip_space(self, Py_ssize_t at) noexcept
    cdef bint read_tag(self, Py_ssize_t start) except -1
    cdef Py_ssize_t place(self) except -2
    cdef inline Py_ssize_t _read_name(self, Py_ssize_t at, int stop) except -1
    cdef inline Py_ssize_t _end_of_attributes(self, Py_ssize_t at) except -1
    cdef inline Py_ssize_t _end_of_value(self, Py_ssize_t at) noexcept
    cdef Py_ssize_t _end_of_comment(self) except -1
    cdef Py_ssize_t end_of_raw_text(self, bytes name) except -1
    cdef Py_ssize_t _end_of_script(self) except -1
    cdef replace(self, Py_ssize_t start, Py_ssize_t end, bytes new)
    cdef take_back(self, Py_ssize_t size, Py_ssize_t start)
    cdef bytes rewritten(self)
    cdef inline _write(self, bytes data, Py_ssize_t start, Py_ssize_t end)

cdef inline long long _hash(long long code, int byte) noexcept
cdef inline int _lower(int byte) noexcept
cdef inline bint _is_space(int byte) noexcept
cdef inline bint _ends_name(int byte) noexcept
