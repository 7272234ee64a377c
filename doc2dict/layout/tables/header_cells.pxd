from doc2dict.layout.rows cimport Phrase, Row
from doc2dict.layout.tables.records cimport PageCell, Ruling, Rulings, TableColumn
from doc2dict.model.cells cimport Cell
