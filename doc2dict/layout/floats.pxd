from doc2dict.model.lines cimport Line

cpdef tuple box_of(Line line)
