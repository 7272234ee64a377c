cimport cython


@cython.final
cdef class Forest:
    cdef int[::1] features, children, roots
    cdef int last_feature, depth
    cdef double[::1] thresholds, values

    @cython.locals(nodes=int[32])
    cpdef double score(self, const double[::1] row) except? -1e300
    @cython.locals(tree=Py_ssize_t, child=Py_ssize_t, sides=double[::1], low=double, high=double)
    cpdef list shares(self, const double[::1] row, double faint)
    cdef inline Py_ssize_t _child(self, Py_ssize_t at, double value) noexcept


@cython.final
cdef class Verdict:
    cdef public double score
    cdef public object scales, row
    cdef object _reasons
