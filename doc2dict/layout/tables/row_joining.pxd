from doc2dict.grids.wrapping cimport reads_on
from doc2dict.layout.rows cimport Phrase, Row
from doc2dict.layout.tables.records cimport Rulings, TableColumn
from doc2dict.model.geometry cimport Word

cpdef set figure_columns(Row line, list[TableColumn] columns)
cpdef bint is_centred(Phrase title, list[TableColumn] columns) except -1
