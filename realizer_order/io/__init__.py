"""Opening, decoding and replacing files, with errors that name the file."""
