cimport cython


@cython.final
cdef class Style:
    cdef readonly double size
    cdef readonly bint bold, italic, underline, caps, mono, struck, display
    cdef readonly int script, color
    cdef readonly str font, latex


@cython.final
cdef class Run:
    cdef public str text, link
    cdef public Style style


cpdef list[Run] slice_runs(list[Run] runs, Py_ssize_t start, Py_ssize_t end)
