"""A small tagger of our own, which needs no download and reads badly ordered phrases
too."""
