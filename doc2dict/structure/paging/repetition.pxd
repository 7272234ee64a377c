from doc2dict.model.lines cimport Line
from doc2dict.model.runs cimport Run, Style
from doc2dict.structure.paging.edges cimport Edge, top_of
from doc2dict.structure.typography cimport Typography, main_style
from doc2dict.lexicon.numbering cimport Number, read_number

cdef int SAME_HEIGHT, FEWEST_REPEATS, FEW_PAGES, FRONT_MATTER
