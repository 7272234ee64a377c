from doc2dict.model.geometry cimport Word
from doc2dict.model.runs cimport Run, Style
from doc2dict.model.cells cimport Cell, Grid
from doc2dict.layout.tables.records cimport PageCell, PageTable
from doc2dict.layout.rows cimport Phrase
