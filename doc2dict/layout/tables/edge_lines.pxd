from doc2dict.layout.tables.records cimport TableColumn, Phrase, Rulings, PhraseStrip
