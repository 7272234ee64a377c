from doc2dict.model.geometry cimport Page
from doc2dict.layout.tables.records cimport Column, PageCell, PageTable, Phrase, Rule, Rules, Strip
