from doc2dict.layout.words cimport is_unspaced_script
from doc2dict.model.lines cimport Line
from doc2dict.model.runs cimport Run

cpdef str join_rows(list[str] texts, str hyphen)
