cimport cython

from doc2dict.lexicon.sentences cimport without_continued
from doc2dict.model.cells cimport Grid
from doc2dict.model.lines cimport Line
from doc2dict.model.runs cimport Style
from doc2dict.structure.typography cimport main_style


@cython.final
cdef class Edge:
    cdef readonly Line line
    cdef readonly str text
    cdef readonly int sheet, depth, size
    cdef readonly bint top
    cdef readonly tuple key


cpdef double top_of(Line line) except? -1
cpdef double bottom_of(Line line) except? -1

cdef int EDGE_LINES, LONGEST_NOTICE, BANNER_ROWS
