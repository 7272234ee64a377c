cimport cython

from doc2dict.formulas.atoms cimport Atom, left_to_right
from doc2dict.formulas.rows cimport is_script, main_atom
from doc2dict.model.runs cimport Style

cdef double QUAD, SMALLER, SPACE
cdef int WORD, LETTER, DIGIT, OPERATOR, RELATION, LARGE, OPEN, CLOSE, STOP, BUILT


@cython.final
cdef class Term:
    cdef public list[Atom] atoms
    cdef public Atom head, tail
    cdef public double gap
    cdef public str kind
    cdef public int depth


@cython.final
cdef class TextLine:
    cdef public list[Atom] atoms, number_atoms
    cdef public list[Term] terms
    cdef public list formulas
    cdef public Atom main, box
    cdef public int words
    cdef public str number

    cpdef Style style(self)
