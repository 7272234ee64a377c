"""The Python interface: from a file to a document, and the views of its sections and tables."""
