from doc2dict.model.lines cimport Line
from doc2dict.structure.headings.survey cimport Candidate
from doc2dict.structure.records cimport Heading, Look
