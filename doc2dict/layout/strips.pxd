cimport cython

from doc2dict.model.geometry cimport Word
from doc2dict.model.lines cimport Line
from doc2dict.model.runs cimport Style
from doc2dict.layout.words cimport is_right_to_left


@cython.final
cdef class Strip:
    cdef public list words
    cdef public Line line
    cdef public double top, left, bottom, right, baseline, size
    cdef public int order, letters
    cdef void add(self, Word word)
    cdef void absorb(self, Strip other)


cpdef list sort_by(object items, object keys)
cpdef list[Strip] top_down(list[Strip] strips, bint by_baseline)
cpdef double usual_size(list[Strip] strips)
