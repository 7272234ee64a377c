from doc2dict.model.geometry cimport Word
from doc2dict.layout.gutters cimport Band
from doc2dict.layout.row_traits cimport is_bullet
from doc2dict.layout.rows cimport Phrase, usual_size
from doc2dict.layout.sections cimport Column, Section, are_titles
from doc2dict.layout.tables.records cimport Rulings
