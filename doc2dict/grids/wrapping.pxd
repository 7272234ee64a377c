from doc2dict.lexicon.sentences cimport starts_lower

cpdef double reads_on(str ending, str opening, bint in_capitals=*)
