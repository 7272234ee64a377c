from doc2dict.formulas.atoms cimport Atom, left_to_right
from doc2dict.formulas.tree cimport Node

cdef double SMALLER, SPACE, QUAD
cdef int WORD, LETTER, OPERATOR, RELATION, STOP, OPEN, STOP, BUILT

cpdef Atom main_atom(list[Atom] atoms)
cpdef bint is_script(Atom atom, Atom main)
cpdef list[Node] read_row(list[Atom] atoms, int depth=*)
