from doc2dict.model.cells cimport Cell
from doc2dict.model.lines cimport Line
from doc2dict.model.runs cimport Run, Style
from doc2dict.readers.html.cascade cimport Box, Cascade, Context
from doc2dict.readers.html.counters cimport Numbering
from doc2dict.readers.html.flow cimport Flow, is_blank
from doc2dict.readers.html.shorthand cimport Name, Shared
from doc2dict.readers.html.tables cimport Table
