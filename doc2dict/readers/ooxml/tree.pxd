cimport cython


@cython.final
@cython.no_gc
cdef class Element:
    cdef readonly str tag
    cdef object node, following, document
    cdef bytes data
    cdef Py_ssize_t start, next_start, parent_end
    cdef int depth

    cpdef Element first(self)
    cpdef Element content(self)
    cpdef Element next(self)
    cpdef Element find(self, str tag)
    cpdef str get(self, str name, str default=*)
    cpdef str read_text(self, str child=*)
    cpdef bytes markup(self)
    cdef Py_ssize_t _end(self) noexcept
    cdef Element _within(self, object node)
    cdef Element _element(self, object node, Py_ssize_t start, Py_ssize_t parent_end, int depth)


cpdef str value(Element parent, str name, str default=*)
cpdef bint is_on(Element element) except -1
