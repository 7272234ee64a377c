from doc2dict.model.lines cimport Line
from doc2dict.model.runs cimport Run
