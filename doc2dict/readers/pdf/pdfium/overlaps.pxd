cimport cython

from doc2dict.readers.pdf.pdfium.calls cimport Calls


@cython.final
cdef class Overlaps:
    cdef Calls calls
    cdef set overprinted, lowered
    cdef size_t latest
    cdef double x0, y0, x1, y1

    cdef double meet(self, size_t item)
    cdef void part(self, size_t first, size_t second)
    cdef void tell_apart(self, size_t first, size_t second)
    cdef void lower(self, size_t item)
    cdef double drop_of(self, size_t item)
