cimport cython


@cython.final
cdef class Rule:
    cdef readonly str selectors, body
    cdef readonly tuple layer
    cdef readonly Py_ssize_t order
    cdef readonly bint is_certain
    cdef public str declarations

cpdef Py_ssize_t find_outside(str css, Py_ssize_t at, bint in_selector) except -1
cpdef list split_selectors(str selectors)
