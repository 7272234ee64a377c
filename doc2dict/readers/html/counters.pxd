cimport cython


@cython.final
cdef class Numbering:
    cdef readonly long step, number, last

    cdef str next(self, str style, str value)
