from doc2dict.model.geometry cimport Shape
from doc2dict.model.lines cimport Line
from doc2dict.model.runs cimport Run, Style
from doc2dict.layout.floats cimport box_of
