from doc2dict.model.geometry cimport Shape
from doc2dict.layout.tables.records cimport Ruling, Rulings
