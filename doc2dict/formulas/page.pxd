from doc2dict.formulas.atoms cimport Atom, unite
from doc2dict.formulas.rows cimport is_script, read_row
from doc2dict.formulas.tree cimport Node
from doc2dict.model.geometry cimport Page, Shape, Word
from doc2dict.formulas.inline cimport TextLine
from doc2dict.formulas.latex cimport to_latex
from doc2dict.formulas.plain cimport to_text
from doc2dict.model.runs cimport Style

cdef double AXIS, SPACE
cdef int WORD, LETTER, DIGIT, OPERATOR, RELATION, CLOSE
