from doc2dict.model.geometry cimport Page, Word
from doc2dict.model.runs cimport Style
from doc2dict.layout.words cimport is_right_to_left
