"""A reader for any language: a network that says which stretch of a sentence is out
of place, or that none is.

It learns from sentences that were disordered on purpose. A language supplies the
tokens' features and the places where a span may begin, and turns the moves that the
reader finds into proposals for the editor.
"""

from realizer_order.kit.reader.calibration import fit_thresholds
from realizer_order.kit.reader.lessons import Lesson, disorder
from realizer_order.kit.reader.moves import Batch, Move, Sentence, apart
from realizer_order.kit.reader.network import Shape
from realizer_order.kit.reader.reading import Reader, Reading
from realizer_order.kit.reader.thresholds import Finding, ReaderProposal, Thresholds
from realizer_order.kit.reader.training import ExtraLayer, Plan, train_reader

__all__ = [
    "Batch",
    "ExtraLayer",
    "Finding",
    "Lesson",
    "Move",
    "Plan",
    "Reader",
    "ReaderProposal",
    "Reading",
    "Sentence",
    "Shape",
    "Thresholds",
    "apart",
    "disorder",
    "fit_thresholds",
    "train_reader",
]
