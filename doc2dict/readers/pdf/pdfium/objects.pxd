cimport cython

from doc2dict.model.geometry cimport Page, Shape
from doc2dict.readers.pdf.pdfium.calls cimport Calls
from doc2dict.readers.pdf.pdfium.covers cimport Covers, Ink
from doc2dict.readers.pdf.pdfium.graphics cimport Matrix, Tracer
from doc2dict.readers.pdf.pdfium.overlaps cimport Overlaps


@cython.final
cdef class Objects:
    cdef Calls calls
    cdef Page page
    cdef object layers, row
    cdef Overlaps overlaps
    cdef readonly Covers covers
    cdef Tracer tracer
    cdef dict hosts
    cdef readonly list wide_pictures
    cdef set off
    cdef Shape window
    cdef size_t shown_mark
    cdef bint has_own_text
    cdef long long count

    cdef void walk(self, size_t parent, size_t host, Matrix outer)
    cdef void switch_off(self, size_t item)
    cdef bint is_in_hidden_layer(self, size_t item)
    cdef bint is_hidden_form(self, size_t handle, int count, size_t form, Matrix view)
    cdef bint paints_text(self, size_t form)
    cdef void add_text(self, size_t item, size_t host, Matrix outer)
    cdef Shape clip(self, size_t item, Matrix outer)
    cdef int color(self, size_t text)
    cdef void count_text(self, size_t item, Matrix outer, double size)
    cdef void add_picture(self, size_t item, Matrix outer)
    cdef void bury_text(self, size_t picture)
