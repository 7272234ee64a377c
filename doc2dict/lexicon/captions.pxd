cpdef bint is_caption(str text) except -1
