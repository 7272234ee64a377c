from doc2dict.formulas.atoms cimport Atom, left_to_right, number_start, unite
from doc2dict.formulas.places cimport Places, distance
from doc2dict.formulas.rows cimport main_atom, read_row
from doc2dict.formulas.tree cimport Node
from doc2dict.model.geometry cimport Shape

cdef double QUAD, SMALLER
cdef int RELATION, LARGE, OPEN, CLOSE, ACCENT, BUILT
