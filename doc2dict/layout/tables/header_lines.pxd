from doc2dict.layout.tables.records cimport Phrase, PhraseStrip, Rulings
