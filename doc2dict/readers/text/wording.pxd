from doc2dict.layout.words cimport is_unspaced_script
