from doc2dict.model.cells cimport Grid
from doc2dict.model.lines cimport Line
from doc2dict.model.runs cimport Run, Style
from doc2dict.lexicon.sentences cimport ends_sentence, is_bulleted, is_statement, width
from doc2dict.structure.records cimport Heading, Look
from doc2dict.lexicon.numbering cimport Number
from doc2dict.structure.typography cimport Typography, main_style
