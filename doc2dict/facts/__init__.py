"""Say what the numbers in a document's tables mean."""
