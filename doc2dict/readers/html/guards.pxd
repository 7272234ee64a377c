from doc2dict.readers.html.markup cimport Markup
from doc2dict.readers.html.shorthand cimport Shorthand
from doc2dict.readers.html.tags cimport Tag
