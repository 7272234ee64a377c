cimport cython

from doc2dict.formulas.tree cimport Node
from doc2dict.model.geometry cimport Word

cdef double AXIS


@cython.final
cdef class Atom:
    cdef public str text, role
    cdef public Word word
    cdef public double left, right, top, bottom, size, axis
    cdef public int first, last, levels
    cdef public bint maths, variable, tall, taken
    cdef public Node node
    cdef public list members

    cpdef void cover(self, Atom other)


cpdef Atom unite(list[Atom] members, Node node)
cpdef list[Atom] left_to_right(list[Atom] atoms)
