from doc2dict.model.lines cimport Line
from doc2dict.model.runs cimport Run
from doc2dict.readers.html.site.page cimport Page, Stretch
from doc2dict.readers.html.site.parts cimport Part, Tally, Text, Trail
