from doc2dict.model.geometry cimport Word
from doc2dict.model.runs cimport Style
from doc2dict.layout.rows cimport Phrase, Row
