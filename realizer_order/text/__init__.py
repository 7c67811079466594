"""The text path: from a language's groups to edits."""
