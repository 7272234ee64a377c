from doc2dict.readers.html.markup cimport Markup
