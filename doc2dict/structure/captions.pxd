from doc2dict.lexicon.captions cimport is_caption
from doc2dict.model.cells cimport Grid
from doc2dict.model.lines cimport Line
from doc2dict.model.runs cimport Run
from doc2dict.lexicon.sentences cimport ends_sentence

cpdef bint is_units(str text) except -1
