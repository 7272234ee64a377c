from doc2dict.readers.ooxml.tree cimport Element, is_on, value
