from doc2dict.layout.tables.records cimport Column, PageCell, Phrase, Rule, Rules, Strip
