from doc2dict.formulas.tree cimport Node

cpdef str to_latex(list[Node] nodes)
