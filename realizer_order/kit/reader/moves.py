"""Sentences as the network sees them, and the moves that they allow."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.integer[Any]]


class Move(NamedTuple):
    """The tokens from `start` to `middle` change places with those up to `end`."""

    start: int
    middle: int
    end: int

    def order(self, size: int) -> list[int]:
        """The old place of each of a sentence's tokens after the move."""
        return [
            *range(self.start),
            *range(self.middle, self.end),
            *range(self.start, self.middle),
            *range(self.end, size),
        ]

    def inverse(self) -> "Move":
        """The move that undoes this one."""
        return Move(self.start, self.start + self.end - self.middle, self.end)


class Sentence(NamedTuple):
    """For each token: its `rows` of the embedding table, whether it `starts` a unit,
    and whether it is `fixed`.

    A span is a run of whole units. A fixed token neither moves nor is crossed.
    """

    rows: Integers
    starts: NDArray[np.bool_]
    fixed: NDArray[np.bool_]


class Batch(NamedTuple):
    """Sentences laid end to end, with one empty place before, between and after them.

    `places` says where each token went, and `offsets` where each sentence starts.
    """

    tokens: Sentence
    present: NDArray[np.float32]
    places: Integers
    offsets: Integers

    def owners(self, places: Integers) -> Integers:
        """The sentence that each place belongs to."""
        return self.offsets.searchsorted(places, "right") - 1

    def windows(self, dilations: Iterable[int]) -> dict[int, Integers]:
        """For each dilation and place: the place so far before, itself, and so far
        after. Outside its sentence stands place 0, which is empty."""
        places = np.arange(len(self.present))
        owners = self.owners(places)
        windows = {}
        for dilation in set(dilations):
            window = places[:, None] + np.array([-dilation, 0, dilation])
            inside = owners.take(window, mode="clip") == owners[:, None]
            windows[dilation] = (window * (inside & (window < len(places)))).clip(0)
        return windows


def lay_out(sentences: Sequence[Sentence]) -> Batch:
    """One batch of the sentences, of which there must be at least one."""
    sizes = np.array([len(sentence.rows) for sentence in sentences])
    gaps_before = np.arange(1, len(sentences) + 1)
    offsets = sizes.cumsum() - sizes + gaps_before
    places = np.arange(sizes.sum()) + gaps_before.repeat(sizes)
    length = offsets[-1] + sizes[-1] + 1

    rows = np.zeros((length, sentences[0].rows.shape[1]), np.int64)
    starts, fixed = np.ones(length, bool), np.ones(length, bool)
    present = np.zeros((length, 1), np.float32)
    rows[places] = np.concatenate([sentence.rows for sentence in sentences])
    starts[places] = np.concatenate([sentence.starts for sentence in sentences])
    fixed[places] = np.concatenate([sentence.fixed for sentence in sentences])
    present[places] = 1
    starts[offsets] = True
    return Batch(Sentence(rows, starts, fixed), present, places, offsets)


def allowed_moves(tokens: Sentence, shorter: int, longer: int) -> Integers:
    """Every move in a batch's tokens, as a row: start, middle, end, and the units of
    the left span and of the right one.

    Of the two spans, one has at most `shorter` units and the other at most `longer`.
    """
    cuts = np.flatnonzero(tokens.starts)
    fixed_before = (tokens.fixed.cumsum() - tokens.fixed)[cuts]
    found = [np.zeros((0, 5), np.int64)]
    for total in range(2, min(shorter + longer + 1, len(cuts))):
        free = np.flatnonzero(fixed_before[total:] == fixed_before[:-total])
        if not len(free):
            break
        splits = np.arange(max(1, total - longer), min(longer, total - 1) + 1)
        splits = splits[np.minimum(splits, total - splits) <= shorter]
        first, left = free.repeat(len(splits)), np.tile(splits, len(free))
        edges = cuts[first], cuts[first + left], cuts[first + total]
        found.append(np.stack([*edges, left, total - left], axis=1))
    return np.concatenate(found)
