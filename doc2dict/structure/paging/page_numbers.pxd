from doc2dict.model.lines cimport Line
