"""Trains the network in PyTorch, on batches of whole groups."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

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
from realizer_order_ja.neural.network import WORDS, PairNetwork, forward, inputs
from realizer_order_ja.pairs import PairTable, WordVectors

torch = require("torch", extra="train")

_MIN_STEPS = 100
# An attribute's value gets no embedding unless it is seen so often.
_MIN_SIGHTINGS = 10
#: Groups in a batch.
BATCH_SIZE = 512


class NetworkSettings(NamedTuple):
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
    pairs: PairTable,
    counts: Floats,
    lexicon: WordVectors,
    settings: NetworkSettings,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> PairNetwork:
    """A group is drawn in proportion to the `counts` of its pairs.

    The same input gives the same network.
    """
    keys, words, _ = inputs(pairs.attributes(lexicon), pairs.places, lexicon)
    vocabulary = commonest(keys, settings.embeddings)
    # Column by column, since the places of all keys at once would take gigabytes.
    for column in keys.T:
        column[:] = find(vocabulary, column)
    rows = keys.view(np.int32)
    random = np.random.default_rng(0)
    groups = np.count_nonzero(np.diff(pairs.groups, prepend=-1))
    steps = max(_MIN_STEPS, int(settings.epochs * groups / BATCH_SIZE))
    schedule = Schedule(steps, settings.rate, steps // 10, settings.decay, (0.9, 0.999))

    def survivors(shape: tuple[int, ...]) -> NDArray[np.bool_]:
        return (
            random.integers(256, size=shape, dtype=np.uint8) >= settings.dropout * 256
        )

    def dropout(units: Tensor) -> Tensor:
        scale = np.float32(1 / (1 - settings.dropout))
        return units * torch.from_numpy(survivors(tuple(units.shape)) * scale)

    def learn_member(member: int) -> dict[str, Floats]:
        embeddings = parameter(random, 0.03, len(vocabulary) + 1, settings.width)
        layers = _layers(random, settings.width, len(WORDS) * lexicon.vectors.shape[1])
        drawn = _batches(pairs, counts, random)

        def loss(step: int) -> Tensor:
            progress(member * steps + step + 1, settings.members * steps)
            phrases, heads, places = next(drawn)
            bags = rows[phrases] * survivors((len(phrases), rows.shape[1]))
            embedded = torch.nn.functional.embedding_bag(
                torch.from_numpy(bags), embeddings, mode="sum", padding_idx=0
            )
            vectors = lexicon.vectors[words[phrases]].astype(np.float32)
            vectors, heads, places = map(torch.from_numpy, (vectors, heads, places))
            odds = forward(layers, embedded, vectors, heads, places, dropout)
            return torch.nn.functional.softplus(-odds).mean()

        return optimise({"embeddings": embeddings, **layers}, loss, schedule)

    # One after the other: members that see the same batches make the same mistakes.
    members = [learn_member(member) for member in range(settings.members)]
    return _ensemble(vocabulary, members, settings.dropout)


def commonest(keys: NDArray[np.uint32], most: int) -> NDArray[np.uint32]:
    """The `most` commonest keys that are seen often enough, sorted."""
    distinct, sightings = np.unique(keys, return_counts=True)
    size = min(most, np.count_nonzero(sightings >= _MIN_SIGHTINGS))
    return np.sort(distinct[np.argsort(-sightings, kind="stable")[:size]])


def _layers(
    random: np.random.Generator, narrow: int, vector_size: int
) -> dict[str, Tensor]:
    wide = 2 * narrow
    shapes = {
        "vectors": (vector_size, narrow),
        **dict.fromkeys(("own", "head", "product"), (narrow, wide)),
        "bias": (1, wide),
        **dict.fromkeys(("early", "late"), (wide, narrow)),
        "pair_bias": (1, narrow),
        "alone": (wide, 1),
        "output": (narrow, 1),
    }
    return {name: parameter(random, 0.05, 1, *shape) for name, shape in shapes.items()}


def _ensemble(
    vocabulary: NDArray[np.uint32], members: list[dict[str, Floats]], dropout: float
) -> PairNetwork:
    table = np.hstack([member.pop("embeddings") for member in members])
    # In training some attributes were dropped, and from now on all are summed.
    table *= np.float32(1 - dropout)
    table[0] = 0
    embeddings, step = quantise("embeddings", table, axis=None, levels=63).values()
    layers = {
        name: np.concatenate([member[name] for member in members])
        for name in members[0]
    }
    layers["step"] = step[0].astype(np.float32)
    return PairNetwork(vocabulary, embeddings, layers)


def _batches(
    pairs: PairTable, counts: Floats, random: np.random.Generator
) -> Iterator[tuple[NDArray[np.intp], ...]]:
    """Without end: some groups' rows of the codes, each one's head, and the pairs.

    The last two index into the first.
    """
    first_pairs = np.flatnonzero(np.diff(pairs.groups, prepend=-1))
    pair_counts = np.diff(first_pairs, append=len(pairs.groups))
    first_phrases = pairs.places[first_pairs, 0]
    phrase_counts = pairs.places[first_pairs, 2] + 1 - first_phrases
    shares = counts[first_pairs] / counts[first_pairs].mean()
    while True:
        # Drawing without replacement shows every group about as often as it should be
        # seen.
        repeats = (shares + random.random(len(shares))).astype(int)
        drawn = random.permutation(np.repeat(np.arange(len(shares)), repeats))
        for groups in np.array_split(drawn, max(1, len(drawn) // BATCH_SIZE)):
            sizes = phrase_counts[groups]
            ends = sizes.cumsum()
            shifts = ends - sizes - first_phrases[groups]
            places = pairs.places[_ranges(first_pairs[groups], pair_counts[groups])]
            yield (
                _ranges(first_phrases[groups], sizes),
                (ends - 1).repeat(sizes),
                places + shifts.repeat(pair_counts[groups])[:, None],
            )


def _ranges(starts: NDArray[np.intp], lengths: NDArray[np.intp]) -> NDArray[np.intp]:
    """The numbers of several ranges, end to end."""
    shifts: NDArray[np.intp] = np.repeat(starts - lengths.cumsum() + lengths, lengths)
    return shifts + np.arange(len(shifts), dtype=np.intp)
