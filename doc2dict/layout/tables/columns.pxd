from doc2dict.model.geometry cimport Word
from doc2dict.layout.tables.records cimport TableColumn
from doc2dict.layout.rows cimport Phrase, Row
from doc2dict.layout.phrases cimport kind_of

cpdef place(Phrase phrase, list[TableColumn] columns)
