"""Opening, decoding and replacing files."""
