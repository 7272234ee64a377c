cimport cython

from doc2dict.model.runs cimport Style


@cython.final
cdef class Context:
    cdef readonly Style style
    cdef readonly str align, hint, marker, inside
    cdef readonly double text_indent
    cdef readonly int level
    cdef readonly bint visible, newlines, preformatted
    cdef readonly dict boxes


@cython.final
cdef class Box:
    cdef public Context context
    cdef public str tag, kind, signs
    cdef public double left, above, below, width, x, y
    cdef readonly bint is_hidden, is_inline, is_block, is_cell, is_row, is_link, is_header, is_rule
    cdef readonly bint is_void, has_parts
    cdef public int colspan, rowspan
    cdef public dict counting
    cdef public bint break_before, break_after, space_before, space_after, ruled
    cdef public bint placed, frames, layout, is_icon, is_veiled


@cython.final
cdef class Cascade:
    cdef dict styles, contexts, values
    cdef Py_ssize_t size
    cdef readonly bint may_strike

    cdef Context root(self)
    cdef close(self)
    cdef Style underlined(self, Style s)
    cpdef Box resolve(self, Context parent, str tag, dict attributes, str matched)
    cdef dict _values(self, str tag, str css)
    cdef Style _style(self, Style parent, dict values, str kind)
    cdef Context _inherit(self, Context parent, Style style, dict values, str kind)
    cdef Style _style_of(self, tuple fields)
    cdef Context _context(self, tuple fields)
