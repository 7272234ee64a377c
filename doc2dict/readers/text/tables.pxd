from doc2dict.model.cells cimport Cell
from doc2dict.readers.text.columns cimport Columns
from doc2dict.readers.text.rows cimport Chunk, Row
from doc2dict.readers.text.wording cimport is_item, is_titled, is_unfinished, join_rows
