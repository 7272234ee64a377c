cimport cython

from doc2dict.formulas.atoms cimport Atom, unite
from doc2dict.formulas.tree cimport Node

cdef double AXIS
cdef int ACCENT


@cython.final
cdef class Places:
    cdef public list[Atom] atoms
    cdef public double body
    cdef list bands

    cpdef void file(self, Atom atom)
    cpdef Atom add(self, list[Atom] members, Node node, double axis, double size)
    cpdef list[Atom] within(self, double top, double left, double bottom, double right)
    cpdef list[Atom] beside(self, double edge, int side, double left, double right, double gap)


cpdef double distance(Atom atom, double edge, int side)
