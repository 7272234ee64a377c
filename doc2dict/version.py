"""The versions of the package and of the JSON that it writes."""

VERSION = "2.1.0"
SCHEMA = 1
