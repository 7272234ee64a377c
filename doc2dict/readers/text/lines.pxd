from doc2dict.model.lines cimport Line
from doc2dict.model.runs cimport Run, Style
from doc2dict.readers.text.paragraphs cimport Margins, Paragraph
from doc2dict.readers.text.rows cimport Row
