from doc2dict.layout.hyphens cimport join_rows
from doc2dict.layout.rows cimport Phrase
from doc2dict.layout.rows cimport Row as PrintedRow
from doc2dict.layout.tables.records cimport PageCell, Ruling, Rulings
from doc2dict.model.cells cimport Cell
from doc2dict.model.geometry cimport Word
from doc2dict.model.runs cimport Style
from doc2dict.readers.text.rows cimport Chunk, Row
