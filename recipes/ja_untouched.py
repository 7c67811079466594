"""Splits the raw Japanese text between the reader's lessons and its thresholds."""

import sys
from functools import cache
from pathlib import Path

from recipes.ja_parse import sample

#: The most sentences that the reader learns from, for each genre.
TRAINING_SIZES = {
    "manuals": 70_000,
    "wikipedia": 70_000,
    "wikinews": 26_000,
    "tanaka": 30_000,
    "chat": 70_000,
    "captions": 5_000,
    "dialogues": 8_000,
    "questions": 10_000,
    "aozora": 20_000,
}
#: A tenth of each genre is held back, but no more than so many sentences.
MOST_HELD_BACK = 7_000


@cache
def split_genre(corpora: Path, genre: str) -> tuple[list[str], list[str]]:
    """The sentences to learn from, and those that are held back.

    The second are the end of the shuffled genre, which `ja_parse` reaches last.
    """
    sentences = sample(corpora / "raw" / f"{genre}.txt.xz", sys.maxsize)
    cut = max(len(sentences) * 9 // 10, len(sentences) - MOST_HELD_BACK)
    return sentences[:cut][: TRAINING_SIZES[genre]], sentences[cut:]
