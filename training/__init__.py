"""Build the weights in doc2dict/weighing/weights from labelled documents."""
