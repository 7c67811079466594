"""Markdown and HTML.

A parser marks the role of each character; the prose is then read without the markup.
"""

from realizer_order.text.markup.html import html_layout
from realizer_order.text.markup.markdown import markdown_layout
from realizer_order.text.markup.prose import edits

__all__ = ["edits", "html_layout", "markdown_layout"]
