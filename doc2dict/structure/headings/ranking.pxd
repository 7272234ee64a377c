cimport cython

from doc2dict.model.lines cimport Line
from doc2dict.structure.records cimport Heading, Look
from doc2dict.lexicon.numbering cimport Number
from doc2dict.structure.typography cimport Typography


@cython.final
cdef class Ranking:
    cdef dict votes, firsts
    cdef set chapters
    cdef readonly set over_sentences

    cpdef int compare(self, Look a, Look b) except -2
