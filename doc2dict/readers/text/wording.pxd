from doc2dict.lexicon.sentences cimport dangles

cpdef Py_ssize_t label_end(str text) except -1
cpdef Py_ssize_t marker_end(str text) except -1
cpdef bint is_item(str text) except -1
cpdef bint is_titled(str text) except -1
cpdef bint is_unfinished(str text) except -1
