from doc2dict.layout.tables.records cimport TableColumn, PageCell, Phrase, Ruling, Rulings, PhraseStrip
