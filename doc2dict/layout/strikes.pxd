from doc2dict.model.geometry cimport Page, Shape, Word
from doc2dict.model.runs cimport Style
