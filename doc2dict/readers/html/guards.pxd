from doc2dict.readers.html.markup cimport Markup
from doc2dict.readers.html.shorthand cimport Shorthand, Tagger

cdef int[128] CLASSES
cdef long long[128] CODES
