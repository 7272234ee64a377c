cimport cython

from doc2dict.lexicon.sentences cimport is_letter


@cython.final
cdef class Number:
    cdef public str kind
    cdef public tuple parts
    cdef public Py_ssize_t end


cpdef Number read_number(str text)
