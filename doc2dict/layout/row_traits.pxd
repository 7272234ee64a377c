from doc2dict.model.geometry cimport Word
from doc2dict.model.runs cimport Style
from doc2dict.layout.strips cimport Strip
from doc2dict.layout.words cimport is_unspaced_script, parted

cpdef bint is_bullet(Word word)
cpdef bint is_numbered(Strip row)
cpdef bint is_labelled(Strip row)
cpdef bint is_entry(Strip row)
cpdef bint is_statement(Strip above, Strip row)
cpdef bint is_indexed(Strip row)
cpdef bint is_tabbed(Strip row)
cpdef double first_width(Strip row)
cpdef Word last_on_baseline(Strip row)
cpdef bint looks_alike(Style one, Style other)
cpdef int emphasis(Style style)
cpdef bint is_uniform(Strip row)
