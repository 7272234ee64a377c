from doc2dict.model.geometry cimport Word
