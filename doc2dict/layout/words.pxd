from doc2dict.model.geometry cimport Word
from doc2dict.model.runs cimport Style

cpdef bint is_unspaced_script(Py_UCS4 letter) noexcept
cpdef bint is_right_to_left(Py_UCS4 letter) noexcept
cpdef bint parted(Word before, Word after)
cpdef bint would_glue(Word before, Word after)
cpdef str join_row(list[Word] row)
