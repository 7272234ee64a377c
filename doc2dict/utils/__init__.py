"""The one path below the top level that clients of the other doc2dict import from."""
