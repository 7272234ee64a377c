from doc2dict.model.geometry cimport Word
from doc2dict.model.lines cimport Line
from doc2dict.layout.rows cimport Row
from doc2dict.layout.row_traits cimport is_bullet, is_entry, is_numbered
