from doc2dict.model.geometry cimport Page, Shape, Word
from doc2dict.layout.tables.records cimport TableColumn, PageCell, PageTable, Phrase, Rulings, PhraseStrip
