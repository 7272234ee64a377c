from doc2dict.model.cells cimport Grid
from doc2dict.model.lines cimport Line
from doc2dict.structure.records cimport Heading, Look
