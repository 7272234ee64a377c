cimport cython


@cython.final
cdef class Node:
    cdef public str kind, text
    cdef public list[list] parts


cpdef bint is_plain(Node node)
