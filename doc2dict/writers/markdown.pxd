from doc2dict.model.blocks cimport Block
from doc2dict.model.cells cimport Grid
from doc2dict.model.runs cimport Run, Style
