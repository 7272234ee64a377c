cimport cython

from doc2dict.lexicon.numbering cimport Number, read_number
from doc2dict.lexicon.sentences cimport dangles, ends_sentence, final_mark, has_letter, is_letter, starts_lower, title_cased, width
from doc2dict.lexicon.captions cimport is_caption
from doc2dict.model.lines cimport Line
from doc2dict.model.runs cimport Run, Style
from doc2dict.structure.captions cimport is_units
from doc2dict.structure.headings.survey cimport Candidate, extent_of, is_item, is_picture, stands_out
from doc2dict.structure.headings.titles cimport is_remark
from doc2dict.structure.headings.wording cimport has_oddity, is_company, is_dateline, is_signing, leads_in, names_period
from doc2dict.structure.records cimport Heading, Look
from doc2dict.structure.typography cimport Typography, main_style

cdef int MANY, LONG_TEXT, LONG_WORD, LONGEST_INSET
cdef double WIDE


@cython.final
cdef class Describer:
    cdef list lines, starts
    cdef dict columns, listed, repeats, greatest, largest, outshone
    cdef set targets
    cdef Typography typography
    cdef Py_ssize_t cover_end
    cdef double usual_gap
    cdef Heading cover_title
    cdef object row, blank
    cdef double[::1] values
    cdef int[::1] averaged

    cdef put(self, str name, double value)
    cdef Line line_at(self, Py_ssize_t index)
    cdef row_of(self, Candidate candidate)
    cdef put_type(self, Heading title, Line after)
    cdef put_place(self, Heading title, Line before, Line after)
    cdef put_wording(self, Candidate candidate)
    cdef put_flaws(self, Candidate candidate, str caption)
    cdef put_counts(self, str caption)
    cdef put_numbering(self, Candidate candidate, Line before, Line after)
    cdef put_rest(self, str text)
    cdef put_next(self, Candidate candidate, Line after)
    cdef int text_resumes(self, Heading title) except -2
    cdef put_last(self, Heading title, Line before)


@cython.final
cdef class Kin:
    cdef list rows
    cdef double[::1] sums
    cdef Py_ssize_t first, last
    cdef bint sentences

    cdef add(self, row, Describer describer, Py_ssize_t index)
    cdef share(self, Py_ssize_t lines)
