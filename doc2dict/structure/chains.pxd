from doc2dict.structure.records cimport Heading

cdef double SAME_LOOK, RESTART
