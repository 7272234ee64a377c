from doc2dict.model.geometry cimport Word
from doc2dict.layout.gutters cimport Band, Column, Section, are_titles, gap_above, straddles
from doc2dict.layout.rows cimport Phrase, usual_size
