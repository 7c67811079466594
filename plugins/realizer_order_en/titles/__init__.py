"""The part of the `ranker` backend that orders a title on both sides of its head."""
