from doc2dict.model.cells cimport Cell
