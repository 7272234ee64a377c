"""The versions of the package and of the JSON that it writes."""

VERSION = "2.0.0"
SCHEMA = 1
