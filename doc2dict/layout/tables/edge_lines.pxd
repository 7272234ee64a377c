from doc2dict.layout.tables.records cimport Column, Phrase, Rules, Strip
