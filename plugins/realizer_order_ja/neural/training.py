"""Trains the network in PyTorch."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from realizer_order.kit import (
    Floats,
    Schedule,
    Tensor,
    find,
    optimise,
    parameter,
    quantise,
)
from realizer_order.plugin import require
from realizer_order_ja.lexicon import Lexicon
from realizer_order_ja.neural.network import WORDS, Network, forward, inputs
from realizer_order_ja.pairs import Pairs

torch = require("torch", extra="train")

_BATCH = 512
_MIN_STEPS = 100


class Settings(NamedTuple):
    """The defaults were chosen on held-back rows.

    `embeddings` bounds how many attribute values get one.
    """

    members: int = 1
    width: int = 64
    embeddings: int = 9000
    epochs: float = 3
    rate: float = 4e-3
    decay: float = 0.15
    dropout: float = 0.2


def learn_network(
    pairs: Pairs,
    counts: NDArray[np.float32],
    lexicon: Lexicon,
    settings: Settings,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Network:
    """A group is drawn in proportion to the `counts` of its pairs.

    The same input gives the same network.
    """
    keys, words, heads = inputs(pairs.attributes(lexicon), pairs.places, lexicon)
    distinct, sightings = np.unique(keys, return_counts=True)
    commonest = np.argsort(-sightings, kind="stable")[
        : min(settings.embeddings, int((sightings >= 10).sum()))
    ]
    vocabulary = np.sort(distinct[commonest])
    rows = find(vocabulary, keys).astype(np.int32)
    random = np.random.default_rng(0)
    steps = max(
        _MIN_STEPS,
        int(
            settings.epochs
            * np.count_nonzero(np.diff(pairs.groups, prepend=-1))
            / _BATCH
        ),
    )

    def survivors(shape: Any) -> NDArray[np.bool_]:
        return (
            random.integers(256, size=tuple(shape), dtype=np.uint8)
            >= settings.dropout * 256
        )

    def dropout(units: Any) -> Any:
        return units * torch.from_numpy(survivors(units.shape)) / (1 - settings.dropout)

    def learn_member(member: int) -> dict[str, Floats]:
        weights = {
            "embeddings": parameter(random, 0.03, len(vocabulary) + 1, settings.width)
        }
        weights |= _layers(
            random, settings.width, len(WORDS) * lexicon.vectors.shape[1]
        )
        batches = _batches(pairs, counts, random)

        def loss(step: int) -> Tensor:
            progress(member * steps + step + 1, settings.members * steps)
            phrases, places, shift = next(batches)
            bags = torch.from_numpy(
                rows[phrases] * survivors((len(phrases), rows.shape[1]))
            )
            embedded = torch.nn.functional.embedding_bag(
                bags, weights["embeddings"], mode="sum", padding_idx=0
            )
            vectors = torch.from_numpy(lexicon.vectors[words[phrases]]).float()
            own_heads = torch.from_numpy(heads[phrases] + shift)
            odds = forward(
                weights, embedded, vectors, own_heads, torch.from_numpy(places), dropout
            )
            return torch.nn.functional.softplus(-odds).mean()

        return optimise(
            weights,
            loss,
            Schedule(steps, settings.rate, steps // 10, settings.decay, (0.9, 0.999)),
        )

    # One after the other: members that see the same batches make the same mistakes.
    members = [learn_member(member) for member in range(settings.members)]
    table = np.hstack([member.pop("embeddings") for member in members]) * np.float32(
        1 - settings.dropout
    )
    table[0] = 0
    embeddings, step = quantise("embeddings", table, axis=None, levels=63).values()
    layers = {
        name: np.concatenate([member[name] for member in members])
        for name in members[0]
    }
    return Network(
        vocabulary, embeddings, layers | {"step": step[0].astype(np.float32)}
    )


def _layers(
    random: np.random.Generator, narrow: int, vector_size: int
) -> dict[str, Any]:
    wide = 2 * narrow
    shapes = {
        "vectors": (vector_size, narrow),
        **dict.fromkeys(("own", "head", "product", "others"), (narrow, wide)),
        "bias": (1, wide),
        **dict.fromkeys(("early", "late"), (wide, narrow)),
        "pair_bias": (1, narrow),
        "alone": (wide, 1),
        "output": (narrow, 1),
    }
    return {name: parameter(random, 0.05, 1, *shape) for name, shape in shapes.items()}


def _batches(
    pairs: Pairs, counts: NDArray[np.float32], random: np.random.Generator
) -> Iterator[tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.intp]]]:
    """Whole groups, without end: their phrases, their pairs' places among those, and
    how far each phrase moved."""
    starts = np.flatnonzero(np.diff(pairs.groups, prepend=-1))
    sizes = np.diff(starts, append=len(pairs.groups))
    firsts = pairs.places[starts, 0]
    lengths = pairs.places[starts, 2] + 1 - firsts
    shares = counts[starts] / counts[starts].mean()
    while True:
        # Drawing without replacement shows every group about as often as it should be
        # seen.
        drawn = random.permutation(
            np.repeat(
                np.arange(len(starts)),
                (shares + random.random(len(starts))).astype(int),
            )
        )
        for groups in np.array_split(drawn, max(1, len(drawn) // _BATCH)):
            shift = lengths[groups].cumsum() - lengths[groups] - firsts[groups]
            places = (
                pairs.places[_ranges(starts[groups], sizes[groups])]
                + shift.repeat(sizes[groups])[:, None]
            )
            yield (
                _ranges(firsts[groups], lengths[groups]),
                places,
                shift.repeat(lengths[groups]),
            )


def _ranges(starts: NDArray[np.intp], lengths: NDArray[np.intp]) -> NDArray[np.intp]:
    shifts: NDArray[np.intp] = np.repeat(starts - lengths.cumsum() + lengths, lengths)
    return shifts + np.arange(len(shifts), dtype=np.intp)
