from doc2dict.model.geometry cimport Word
from doc2dict.layout.gutters cimport Band, gap_above, straddles
from doc2dict.layout.rows cimport Phrase, usual_size
from doc2dict.layout.sections cimport Column, Section, are_titles, outranks
