from doc2dict.readers.text.rows cimport Chunk, Row
from doc2dict.readers.text.wording cimport is_unfinished
