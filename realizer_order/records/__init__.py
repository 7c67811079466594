"""Data files: JSON, JSON Lines, CSV, TSV and PO. Only their string values are prose."""
