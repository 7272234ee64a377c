cimport cython

from doc2dict.model.runs cimport Style
from doc2dict.readers.pdf.pdfium.calls cimport Calls
from doc2dict.readers.pdf.pdfium.graphics cimport Matrix
from doc2dict.readers.pdf.pdfium.objects cimport Objects
from doc2dict.readers.pdf.pdfium.overlaps cimport Overlaps


@cython.final
cdef class Pen:
    cdef Calls calls
    cdef size_t text_page, font
    cdef Matrix view, matrix
    cdef object fonts
    cdef dict styles, faces, tags, hosts
    cdef Overlaps overlaps
    cdef list inks
    cdef Style style
    cdef str tag, face
    cdef double scale, slant, drop, dx, dy, ux, uy, u0
    cdef int color, faked, angle
    cdef bint invisible, symbolic, mirrored

    cdef void take_up(self, size_t item, int index, unsigned int code)
    cdef void set_style(self, size_t item, double scale)
    cdef bint runs_down(self, size_t item, int index)
    cdef double drop_to(self, int index)
    cdef bint is_minus(self, int index)
    cdef bint follows_false_space(self, int index)
    cdef bint is_long(self, int index, int most)
    cdef int letter_below(self, int index)
    cdef void aim(self, double dx, double dy)
    cdef str read_tag(self, size_t item)


cpdef bint is_space(unsigned int code) noexcept
cpdef bint is_seam(unsigned int before, unsigned int after) noexcept
cpdef bint is_accent(unsigned int code)
cpdef bint is_common(unsigned int code) noexcept
