from doc2dict.model.lines cimport Line
from doc2dict.model.runs cimport Style
from doc2dict.lexicon.sentences cimport dangles, ends_sentence, has_verb, is_continued, starts_lower, title_cased
from doc2dict.structure.records cimport Heading, Look
from doc2dict.lexicon.numbering cimport Number
from doc2dict.structure.typography cimport Typography, main_style
