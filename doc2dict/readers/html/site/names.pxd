cpdef long long kinds_named(str names) except -1
cpdef long long kinds_opened(str text) except -1
