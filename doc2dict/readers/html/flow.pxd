cimport cython

from doc2dict.model.lines cimport Line
from doc2dict.model.runs cimport Run, Style
from doc2dict.readers.html.cascade cimport Box, Context


@cython.final
cdef class Flow:
    cdef public list lines, anchors, verbatim, rules
    cdef public str link
    cdef public Run marker
    cdef public int page, list_level, place, last_place, pre_place
    cdef public double indent, lead, gap, margin
    cdef public bint space, seam
    cdef public object pre, preformatted, note_line
    cdef public Line line
    cdef list pieces, images
    cdef Run run
    cdef str lazy_source
    cdef Py_ssize_t anchored
    cdef double blank
    cdef bint page_is_used, after_break

    cpdef add_text(self, str text, Context context)
    cpdef add_marker(self, str text, Context context)
    cpdef add_formula(self, Run formula, Context context)
    cpdef line_break(self, Context context)
    cpdef end_block(self, double margin)
    cpdef add_line(self, Line line)
    cpdef add_void(self, node, Box box, dict attributes)
    cpdef add_image(self, dict attributes, Context context)
    cdef interrupt_preformatted(self, Box box)
    cdef end_preformatted(self)
    cpdef page_break(self)
    cpdef number_pages(self)
    cdef _add_words(self, str text, Context context)
    cdef bint _follows_label(self, str words) except -1
    cdef bint _is_seam(self, str words, Style style) except -1
    cdef _open_line(self, Context context)
    cdef _place(self, Line line)
    cdef _close_run(self)
    cdef _close_line(self)

cpdef bint is_blank(str text) except -1
