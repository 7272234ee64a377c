from doc2dict.layout.tables.records cimport PageCell, PageTable, Phrase, PhraseStrip, Ruling, Rulings
