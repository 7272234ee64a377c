from doc2dict.model.geometry cimport Page, Shape, Word
from doc2dict.model.lines cimport Line
from doc2dict.model.runs cimport Run, Style
from doc2dict.layout.sections cimport Column
from doc2dict.layout.rows cimport Phrase, Row, sort_by, usual_size
from doc2dict.layout.words cimport is_right_to_left
