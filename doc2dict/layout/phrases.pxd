from doc2dict.model.geometry cimport Word
from doc2dict.model.runs cimport Style
from doc2dict.layout.rows cimport Phrase, row_reach
from doc2dict.layout.tables.records cimport Rulings
from doc2dict.layout.words cimport is_right_to_left, parted

cpdef str kind_of(list[Word] words)
