cimport cython

from doc2dict.model.lines cimport Line
from doc2dict.model.runs cimport Run
from doc2dict.readers.html.site.parts cimport Part, Tally, Text, Trail


@cython.final
cdef class Stretch:
    cdef readonly Text text
    cdef readonly Part holder
    cdef readonly int start, end, sentences, heading
    cdef readonly double length, linked
    cdef readonly long long section
    cdef public double score, chance
    cdef public bint stays, is_repeat

    cdef bint takes(self, Text text, long long section) noexcept
    cdef add(self, Text text)


@cython.final
cdef class Page:
    cdef readonly list texts, images, stretches
    cdef readonly Part root, core, story, main, plain
    cdef readonly int title, price
    cdef readonly bint is_article, is_product
    cdef readonly double[::1] free_before
