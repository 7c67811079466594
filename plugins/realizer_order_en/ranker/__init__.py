"""The `ranker` backend: a small network over word vectors, counts and the head."""

VERSION = 3
