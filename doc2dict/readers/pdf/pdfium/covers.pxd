cimport cython

from doc2dict.model.geometry cimport Page, Shape


@cython.final
cdef class Ink:
    cdef bint is_cut
    cdef size_t item
    cdef int color
    cdef double top, left, bottom, right, start, lowest


@cython.final
cdef class Covers:
    cdef Page page
    cdef list inks, overlaid, clipped
    cdef Ink latest
    cdef long long comparisons

    cdef void add_text(self, size_t item, int color, double x0, double y0, double x1, double y1, Shape clip)
    cpdef void add_cover(self, Shape cover)
    cdef bint afford(self, Py_ssize_t comparisons)
    cdef bint is_cell(self, Shape cover)
    cdef bint has_ground(self, Ink ink)
