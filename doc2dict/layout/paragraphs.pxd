from doc2dict.model.geometry cimport Word
from doc2dict.model.lines cimport Line
from doc2dict.model.runs cimport Style
from doc2dict.layout.row_traits cimport emphasis, first_width, has_marker, is_bullet, is_entry, is_indexed, is_labelled, is_numbered, is_particular, is_statement, is_tabbed, is_uniform, last_on_baseline, looks_alike
from doc2dict.lexicon.sentences cimport ends_sentence
from doc2dict.layout.rows cimport Phrase, Row
