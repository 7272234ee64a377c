from doc2dict.model.geometry cimport Page
from doc2dict.layout.tables.records cimport TableColumn, PageCell, PageTable, Phrase, Rulings, PhraseStrip
