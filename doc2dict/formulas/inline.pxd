cimport cython

from doc2dict.formulas.atoms cimport Atom, left_to_right
from doc2dict.formulas.rows cimport is_script, main_atom

cdef double QUAD, SMALLER, SPACE


@cython.final
cdef class Term:
    cdef public list atoms
    cdef public Atom head, tail
    cdef public double gap
    cdef public str kind
    cdef public int depth


@cython.final
cdef class TextLine:
    cdef public list atoms, terms, formulas, number_atoms
    cdef public Atom main, box
    cdef public int words
    cdef public str number
