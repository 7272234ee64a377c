from doc2dict.model.geometry cimport Word
from doc2dict.model.runs cimport Style
from doc2dict.layout.tables.records cimport Phrase, Rulings, PhraseStrip
from doc2dict.layout.words cimport parted
