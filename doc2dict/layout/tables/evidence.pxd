from doc2dict.model.geometry cimport Word
from doc2dict.layout.tables.records cimport Phrase, PhraseStrip, Rulings, TableColumn
