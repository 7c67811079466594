"""Markdown, MDX, HTML and reStructuredText.

A parser marks the role of each character; the prose is then read without the markup.
"""
