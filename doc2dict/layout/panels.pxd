from doc2dict.model.geometry cimport Page, Shape
from doc2dict.layout.rows cimport Phrase
from doc2dict.layout.tables.records cimport Ruling, Rulings
