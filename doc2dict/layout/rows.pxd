cimport cython

from doc2dict.model.geometry cimport Word
from doc2dict.model.lines cimport Line
from doc2dict.model.runs cimport Style


@cython.final
cdef class Phrase:
    cdef public list[Word] words
    cdef public double top, left, bottom, right, baseline, size
    cdef public int order, chunk, letters, paragraph, first, last
    cdef public str kind
    cdef public Line line
    cdef public bint bold, leads, wrapped

    cpdef void add(self, Word word)
    cpdef bint is_value(self)
    cpdef double centre(self)
    cpdef bint overlaps(self, Phrase other)
    @cython.locals(left=double, right=double)
    cpdef double offset(self, Phrase other)
    @cython.locals(word=Word)
    cpdef str opening(self)
    @cython.locals(word=Word)
    cpdef str ending(self)
    cpdef str text(self, str space)


@cython.final
cdef class Row:
    cdef public list[Phrase] phrases
    cdef public list[Word] words
    cdef public double top, left, bottom, right, baseline, size
    cdef public int letters

    cpdef void add(self, Phrase phrase)
    cpdef Phrase at(self, Py_ssize_t index)
    cpdef double middle(self)
    @cython.locals(index=Py_ssize_t)
    cpdef bint has_figures(self)
    cpdef bint is_staggered(self, Row below)
    cpdef bint is_bold(self)


cpdef list sort_by(object items, object keys)
cpdef list[Phrase] top_down(list[Phrase] phrases, bint by_baseline)
cpdef double usual_size(list[Phrase] phrases)
cpdef double row_reach(double size, double other)
