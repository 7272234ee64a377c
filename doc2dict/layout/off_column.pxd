from doc2dict.model.geometry cimport Word
from doc2dict.model.lines cimport Line
from doc2dict.layout.rows cimport Phrase, Row
