"""The `ranker` backend: a small network over word vectors, counts and the head."""

#: Version 1 reads capitals (see `cased`), and version 2 is blind to them.
VERSION = 2
