from doc2dict.formulas.tree cimport Node, is_plain

cpdef str to_latex(list[Node] nodes)
