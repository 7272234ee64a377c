cimport cython

from doc2dict.readers.html.sheets.rules cimport Rule, find_outside, split_selectors


@cython.final
cdef class Step:
    cdef readonly list keys
    cdef public str language
    cdef public bint is_child


@cython.final
cdef class Selector:
    cdef readonly str text, declarations, attribute
    cdef readonly list steps
    cdef readonly tuple rank
    cdef readonly bint is_plain, has_siblings, is_marker
    cdef public object found
    cdef public int tries

    cdef _read(self, list[str] parts, bint ignores_case)
    cdef _read_pseudo(self, str part, Step step, bint ignores_case)

cpdef str first_missing(str text, set[str] seen, bint ignores_case)
