from doc2dict.layout.tables.records cimport PageCell, PageTable, Ruling, Rulings
from doc2dict.layout.rows cimport Phrase
