cpdef Py_UCS4 final_mark(str text) except? 0
cpdef bint ends_sentence(str text) except -1
cpdef bint dangles(str text) except -1
cpdef Py_ssize_t count_letters(str text) except -1
cpdef bint starts_lower(str text) except -1
cpdef bint title_cased(str text) except -1
cpdef bint is_bulleted(str text) except -1
cpdef str letters(str text)
cpdef bint in_capitals(str text) except -1
cpdef Py_ssize_t width(str text) except -1
cpdef bint is_letter(Py_UCS4 char) noexcept
cpdef bint has_letter(str text) except -1
cpdef str without_continued(str text)
cpdef bint is_continued(str text) except -1
cpdef bint is_statement(str text) except -1
cpdef bint has_verb(str text) except -1
cpdef bint is_abbreviation(str word) except -1
