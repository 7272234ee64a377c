from doc2dict.lexicon.sentences cimport letters
from doc2dict.model.lines cimport Line
from doc2dict.structure.records cimport Heading, Look
