from doc2dict.model.blocks cimport Block
from doc2dict.model.cells cimport Cell, Grid
