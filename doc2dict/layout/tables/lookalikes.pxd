from doc2dict.model.geometry cimport Page, Shape
from doc2dict.layout.tables.records cimport PageCell, PageTable, Phrase, PhraseStrip
