"""`train` and `evaluate`: from files and folders to counts, a model or its score."""
