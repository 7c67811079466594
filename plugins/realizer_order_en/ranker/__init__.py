"""The `ranker` backend: a small network over word vectors, corpus counts and the head."""

VERSION = 1
