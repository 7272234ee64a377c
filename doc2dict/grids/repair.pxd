from doc2dict.model.cells cimport Grid
from doc2dict.model.cells cimport Cell
