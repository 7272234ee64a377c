from doc2dict.lexicon.sentences cimport is_continued, without_continued
from doc2dict.model.lines cimport Line
from doc2dict.model.runs cimport Run, Style
from doc2dict.structure.paging.edges cimport Edge, top_of
from doc2dict.structure.typography cimport Typography, main_style
from doc2dict.structure.roles cimport give_role
