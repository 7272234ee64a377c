from doc2dict.model.lines cimport Line

cpdef give_role(Line line, str role, str rule)
