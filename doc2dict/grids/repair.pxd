from doc2dict.model.cells cimport Grid
from doc2dict.model.cells cimport Cell
from doc2dict.grids.wrapping cimport reads_on
