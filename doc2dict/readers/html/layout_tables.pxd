from doc2dict.model.cells cimport Grid
from doc2dict.model.lines cimport Line
from doc2dict.model.runs cimport Run, Style
from doc2dict.readers.html.tables cimport Row, Table
from doc2dict.model.cells cimport Cell
