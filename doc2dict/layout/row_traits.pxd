from doc2dict.model.geometry cimport Word
from doc2dict.model.runs cimport Style
from doc2dict.layout.rows cimport Phrase, Row
from doc2dict.layout.words cimport is_unspaced_script, parted

cpdef bint is_bullet(Word word)
cpdef bint is_numbered(Row row)
cpdef bint has_marker(Row row)
cpdef bint is_labelled(Row row)
cpdef bint is_entry(Row row)
cpdef bint is_statement(Row above, Row row)
cpdef bint is_indexed(Row row)
cpdef bint is_particular(Row row)
cpdef bint is_tabbed(Row row)
cpdef double first_width(Row row)
cpdef Word last_on_baseline(Row row)
cpdef bint looks_alike(Style one, Style other)
cpdef int emphasis(Style style)
cpdef bint is_uniform(Row row)
