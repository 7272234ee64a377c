cimport cython


@cython.final
cdef class Forest:
    cdef int[::1] features, skips, sizes
    cdef int last_feature
    cdef double[::1] thresholds, values

    cpdef double score(self, const double[::1] row) except? -1e300
