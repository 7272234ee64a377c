from doc2dict.model.lines cimport Line
from doc2dict.model.runs cimport Run
from doc2dict.lexicon.numbering cimport read_number
from doc2dict.lexicon.sentences cimport has_letter, has_verb, is_abbreviation, is_bulleted, starts_lower, title_cased
from doc2dict.structure.records cimport Heading
from doc2dict.lexicon.numbering cimport Number
from doc2dict.structure.typography cimport Typography

cpdef Py_ssize_t plain_title_end(str text, Py_ssize_t label_end) except -1
cpdef bint is_remark(str text) except -1
