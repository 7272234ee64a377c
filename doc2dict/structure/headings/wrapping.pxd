from doc2dict.lexicon.numbering cimport Number, read_number
from doc2dict.lexicon.sentences cimport dangles, ends_sentence, starts_lower
from doc2dict.model.lines cimport Line
from doc2dict.structure.captions cimport is_units
from doc2dict.structure.records cimport Heading, Look
