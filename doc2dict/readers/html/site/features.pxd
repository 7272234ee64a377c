cimport cython

from doc2dict.model.lines cimport Line
from doc2dict.readers.html.site.page cimport Page, Stretch
from doc2dict.readers.html.site.parts cimport Part, Tally, Text


@cython.final
cdef class Row:
    cdef double[::1] values
    cdef Py_ssize_t size

    cdef inline add(self, double value)
