cimport cython


@cython.final
@cython.no_gc
cdef class Element:
    cdef readonly str tag
    cdef object node, following, document
    cdef bytes data
    cdef int depth

    cpdef Element first(self)
    cpdef Element content(self)
    cpdef Element next(self)
    cpdef Element find(self, str tag)
    cpdef str get(self, str name, str default=*)
    cpdef bytes markup(self)
    cpdef str read_text(self)
    cdef Element _element(self, object node, int depth)
