from doc2dict.formulas.atoms cimport Atom, number_start, unite
from doc2dict.formulas.rows cimport is_script, read_row
from doc2dict.formulas.tree cimport Node
from doc2dict.model.geometry cimport Shape
from doc2dict.formulas.inline cimport Term, TextLine

cdef double QUAD
cdef int DIGIT, RELATION, LARGE, BUILT
