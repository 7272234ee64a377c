from doc2dict.layout.tables.records cimport Phrase, PhraseStrip, Ruling, Rulings, TableColumn
