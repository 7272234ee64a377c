"""Dealings with the interpreter and the file system, which know nothing of documents."""
