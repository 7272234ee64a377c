from doc2dict.lexicon.numbering cimport Number, read_number
from doc2dict.lexicon.sentences cimport is_letter, letters
from doc2dict.model.lines cimport Line
from doc2dict.structure.records cimport Heading, Look

cdef int OPENING
