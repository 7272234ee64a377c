from doc2dict.readers.html.sheets.rules cimport Rule, split_selectors
from doc2dict.readers.html.sheets.selectors cimport Selector, Step, first_missing
