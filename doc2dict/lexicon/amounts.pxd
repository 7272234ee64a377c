cpdef str kind_of(str text)
