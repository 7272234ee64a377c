from doc2dict.lexicon.sentences cimport ends_sentence, letters, title_cased
from doc2dict.model.lines cimport Line
from doc2dict.structure.records cimport Heading, Look
