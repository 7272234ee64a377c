from doc2dict.structure.records cimport Heading, Look
