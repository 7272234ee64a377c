cimport cython


@cython.final
cdef class Compound:
    cdef readonly str text, tag, id
    cdef readonly Py_UCS4 combinator
    cdef readonly tuple classes, conditions
    cdef readonly bint is_plain, ignores_case

    cdef bint read(self, str part) except -1
    cdef bint _read_group(self, str part) except -1
    cdef bint admits(self, node, str tag, dict attributes) except -1
    cdef bint meets(self, node, str tag, dict attributes) except -1
    cdef str query(self)
