from doc2dict.model.geometry cimport Shape, Word
from doc2dict.model.lines cimport Line
from doc2dict.model.runs cimport Run, Style
from doc2dict.layout.rows cimport Row
from doc2dict.layout.words cimport is_unspaced_script, parted, would_glue
