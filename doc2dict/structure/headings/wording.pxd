from doc2dict.lexicon.sentences cimport final_mark, has_verb, title_cased, width

cpdef bint is_sentence(str text) except -1
cpdef bint leads_in(str text) except -1
cpdef bint names_period(str text) except -1
cpdef bint is_dateline(str text) except -1
cpdef bint has_oddity(str text) except -1
cpdef bint is_signing(str text) except -1
cpdef bint is_company(str text) except -1
