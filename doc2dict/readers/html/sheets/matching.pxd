from doc2dict.readers.html.sheets.selectors cimport Compound
