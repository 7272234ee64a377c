cimport cython

from doc2dict.model.cells cimport Cell, Grid
from doc2dict.model.lines cimport Line
from doc2dict.model.runs cimport Run
from doc2dict.readers.html.site.names cimport kinds_named, kinds_opened


@cython.final
cdef class Tally:
    cdef readonly double length
    cdef readonly int count, first


@cython.final
cdef class Name:
    cdef long long kinds, look
    cdef bint is_inline, is_root


@cython.final
cdef class Part:
    cdef readonly Part parent, holder
    cdef readonly Tally cards
    cdef readonly str tag
    cdef readonly long long named, kinds, look
    cdef readonly double length, linked, prose, free, weight
    cdef readonly int lines, headings, images, phrases, repeats, first, last, menu

    cdef bint holds(self, Part other) noexcept
    cdef take(self, Part other)


@cython.final
cdef class Text:
    cdef readonly Line line
    cdef readonly Part part
    cdef readonly str text
    cdef readonly double length, linked, prose
    cdef readonly long long opening
    cdef readonly bint is_price
    cdef readonly Tally same, path


@cython.final
cdef class Trail:
    cdef readonly list parts, texts, images, hidden
    cdef readonly dict origins, known

    cdef hand_down(self, Part title)
    cdef Name _name(self, str written)
