from doc2dict.layout.hyphens cimport join_rows
from doc2dict.model.lines cimport Line
from doc2dict.model.runs cimport Run, Style
from doc2dict.readers.text.paragraphs cimport Margins, Paragraph, is_centred
from doc2dict.readers.text.rows cimport Row
from doc2dict.readers.text.wording cimport is_item
