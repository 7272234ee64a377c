cimport cython

from doc2dict.model.geometry cimport Page, Shape
from doc2dict.readers.pdf.pdfium.calls cimport Calls
from doc2dict.readers.pdf.pdfium.covers cimport Covers


@cython.final
cdef class Matrix:
    cdef double a, b, c, d, e, f
    cdef double x(self, double x, double y) noexcept
    cdef double y(self, double x, double y) noexcept
    cdef void place(self, Matrix outer, Calls calls) noexcept


@cython.final
cdef class Tracer:
    cdef Calls calls
    cdef Page page
    cdef Covers covers
    cdef Matrix matrix
    cdef int fill, stroke, sides
    cdef double top, left, bottom, right, x, y, highest_cover, thickness
    cdef bint curved

    cdef tuple bounds(self, size_t item, Matrix outer)
    cdef int color(self, size_t item, bint stroked)
    cdef void trace(self, size_t path, Matrix outer)
    cdef void move(self, double x, double y)
    cdef void side(self, double x0, double y0, double x1, double y1, bint straight)
    cdef void finish(self)
    cdef void add(self, str kind, double top, double left, double bottom, double right, int color)
