from doc2dict.model.cells cimport Cell, Grid
from doc2dict.model.lines cimport Line
from doc2dict.readers.html.markup cimport Markup
from doc2dict.readers.offsets.outline cimport Outline, Span
