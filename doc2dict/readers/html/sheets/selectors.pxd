cimport cython


@cython.final
cdef class Compound:
    cdef readonly str text, id, attribute, value
    cdef readonly Py_UCS4 combinator
    cdef readonly list tags, classes
    cdef readonly bint is_first, is_last, is_plain

    cdef bint read(self, str part, bint ignores_case) except -1
    cdef str query(self)
