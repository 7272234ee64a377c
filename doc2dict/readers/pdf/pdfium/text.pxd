from doc2dict.model.geometry cimport Page, Word
from doc2dict.model.runs cimport Style
from doc2dict.readers.pdf.pdfium.calls cimport Calls
from doc2dict.readers.pdf.pdfium.graphics cimport Matrix
from doc2dict.readers.pdf.pdfium.pen cimport Pen, is_accent, is_common, is_seam, is_space
from doc2dict.layout.words cimport is_right_to_left, is_unspaced_script
