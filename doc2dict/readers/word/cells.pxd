from doc2dict.model.cells cimport Cell
from doc2dict.model.lines cimport Line
from doc2dict.model.runs cimport Run
from doc2dict.readers.ooxml.tree cimport Element
from doc2dict.readers.word.inline cimport PageCounter, tidy
