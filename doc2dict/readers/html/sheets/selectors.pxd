cimport cython


@cython.final
cdef class Compound:
    cdef readonly str text, tag, id, attribute, value
    cdef readonly Py_UCS4 combinator
    cdef readonly list classes
    cdef readonly bint is_first, is_plain

    cdef bint read(self, str part, bint ignores_case) except -1
    cdef str query(self)
