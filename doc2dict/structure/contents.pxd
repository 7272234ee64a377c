from doc2dict.model.cells cimport Cell, Grid
from doc2dict.model.lines cimport Line
from doc2dict.model.runs cimport Run, Style
from doc2dict.lexicon.numbering cimport read_number
from doc2dict.lexicon.sentences cimport count_letters, ends_sentence, has_letter, letters
from doc2dict.lexicon.numbering cimport Number
from doc2dict.structure.typography cimport Typography, main_style

cpdef str title_key(str title)
