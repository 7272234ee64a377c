from doc2dict.model.lines cimport Line
from doc2dict.model.runs cimport Style
from doc2dict.lexicon.numbering cimport read_number
from doc2dict.lexicon.sentences cimport dangles, ends_sentence, is_abbreviation, is_bulleted, starts_lower, width
from doc2dict.structure.typography cimport main_style
