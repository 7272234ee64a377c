from doc2dict.grids.wrapping cimport reads_on
from doc2dict.layout.tables.columns cimport place
from doc2dict.model.geometry cimport Word
from doc2dict.layout.rows cimport Phrase, Row
from doc2dict.layout.tables.records cimport PageCell, Ruling, Rulings, TableColumn
from doc2dict.model.cells cimport Cell
