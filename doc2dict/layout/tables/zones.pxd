from doc2dict.layout.rows cimport Phrase
from doc2dict.layout.tables.records cimport Rulings
