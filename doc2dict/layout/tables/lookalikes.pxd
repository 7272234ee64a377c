from doc2dict.model.geometry cimport Page, Shape, Word
from doc2dict.layout.rows cimport Phrase, Row
from doc2dict.layout.tables.records cimport PageCell, PageTable, TableColumn
