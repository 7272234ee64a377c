from doc2dict.model.geometry cimport Page, Shape, Word
