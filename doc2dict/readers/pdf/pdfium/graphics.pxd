cimport cython

from doc2dict.model.geometry cimport Page, Shape
from doc2dict.readers.pdf.pdfium.calls cimport Calls
from doc2dict.readers.pdf.pdfium.overlaps cimport Overlaps


@cython.final
cdef class Matrix:
    cdef double a, b, c, d, e, f
    cdef double x(self, double x, double y) noexcept
    cdef double y(self, double x, double y) noexcept
    cdef void place(self, Matrix outer, Calls calls) noexcept
