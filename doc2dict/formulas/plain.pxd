from doc2dict.formulas.tree cimport Node, is_plain

cpdef str to_text(list[Node] nodes, bint spaced=*)
