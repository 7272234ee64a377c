from doc2dict.model.lines cimport Line
from doc2dict.model.runs cimport Run, Style
from doc2dict.lexicon.numbering cimport read_number
from doc2dict.lexicon.sentences cimport count_letters, dangles, ends_sentence, final_mark, has_letter, has_verb, is_letter, is_statement, starts_lower, title_cased, width
from doc2dict.structure.records cimport Heading, Look
from doc2dict.lexicon.numbering cimport Number
from doc2dict.structure.typography cimport Typography
from doc2dict.structure.captions cimport is_caption, is_units
from doc2dict.structure.headings.titles cimport is_remark
