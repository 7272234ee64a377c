cimport cython

from doc2dict.formulas.tree cimport Node
from doc2dict.model.geometry cimport Shape, Word

cdef double AXIS
cdef int WORD, LETTER, DIGIT, OPERATOR, RELATION, LARGE, OPEN, CLOSE, STOP, ACCENT, SIGN, BUILT


@cython.final
cdef class Atom:
    cdef public str text
    cdef public Word word, formula
    cdef public Shape bar
    cdef public double left, right, top, bottom, size, axis
    cdef public int role, first, last, levels
    cdef public bint maths, variable, tall, taken, used
    cdef public Node node
    cdef public list[Atom] members

    cpdef void cover(self, Atom other)
    cpdef void take_bar(self, Shape bar)


cpdef Atom unite(list[Atom] members, Node node)
cpdef Py_ssize_t number_start(list[Atom] atoms)
cpdef list[Atom] left_to_right(list[Atom] atoms)
