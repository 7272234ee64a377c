from doc2dict.model.blocks cimport Block
from doc2dict.model.cells cimport Grid
from doc2dict.model.lines cimport Line
from doc2dict.model.runs cimport Run
from doc2dict.structure.records cimport Heading
from doc2dict.structure.typography cimport Typography, main_style
from doc2dict.structure.roles cimport give_role
