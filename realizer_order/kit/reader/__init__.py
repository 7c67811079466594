"""A reader for any language: a network that says which stretch of a sentence is out
of place, or that none is.

It learns from sentences that were disordered on purpose. A language supplies the
tokens' features and the places where a span may begin, and turns the moves that the
reader finds into proposals for the editor.
"""

from realizer_order.kit.reader.moves import Batch, Move, Sentence
from realizer_order.kit.reader.network import Shape
from realizer_order.kit.reader.reading import Reader, Reading

__all__ = ["Batch", "Move", "Reader", "Reading", "Sentence", "Shape"]
