"""What a reader learns from: sentences as written, and sentences that we disorder."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from realizer_order.kit.reader.moves import Integers, Move, Sentence

#: The label of a token that a tagging task should pass over.
UNLABELLED = -100


class Lesson(NamedTuple):
    """A sentence, and the moves of which any one mends it: none if it is in order.

    `labels` has a row for each token and a column for each tagging task, with -100
    where the class is not known. `notes` is for the language's `ExtraLayer`.
    """

    sentence: Sentence
    answers: Sequence[Move] = ()
    labels: Integers | None = None
    notes: Any = None


def disorder(lesson: Lesson, move: Move) -> Lesson:
    """A lesson that was in order, after a move. Its answer is the move back.

    Features travel with their tokens, so none may tell where a token stood. A
    sentence's first capital would, as would a word that agrees with its neighbour.
    """
    order = move.order(len(lesson.sentence.rows))
    labels = None if lesson.labels is None else lesson.labels[order]
    return Lesson(lesson.sentence.take(order), [move.inverse()], labels)
