from doc2dict.formulas.tree cimport Node

cpdef str to_text(list[Node] nodes, bint spaced=*)
