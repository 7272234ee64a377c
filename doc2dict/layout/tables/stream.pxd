from doc2dict.layout.tables.records cimport PageCell, Phrase, PhraseStrip, Rulings
