"""Learn where commas go between modifiers, from the text that `en_tag` wrote."""

import argparse
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from realizer_order.kit import (
    Floats,
    HashedTable,
    Schedule,
    find,
    optimise,
    parameter,
    quantise,
)
from realizer_order.plugin import Model
from realizer_order_en.ranker import scorer
from realizer_order_en.ranker.counts import Keys, keys_of
from realizer_order_en.ranker.vocabulary import SLOTS, A, B
from realizer_order_en.wording import commas
from recipes import en_comma_phrases
from recipes.en_comma_phrases import CommaPhrase
from recipes.en_count import read_sentences

#: Old novels have far more commas than today's prose, and captions and searches far
#: fewer. Each of these gets a bias of its own while learning, and none afterwards.
GENRES = ("fiction", "captions", "products_webshop", "products_giftware")
#: So many of the commonest words get a vector of their own.
OWN_WORDS, OWN_DEPTH, HIDDEN = 6000, 8, 64
STEPS, BATCH, RATE, DECAY, DROPOUT = 10_000, 1024, 0.004, 0.2, 0.15
_BLOCK = 20_000

#: The phrases of each file, by its name.
Corpus = Mapping[str, Counter[CommaPhrase]]


class Labelled(NamedTuple):
    """Gaps, and for each of them what people wrote."""

    gaps: Keys
    comma: NDArray[np.bool_]
    #: How often its phrase was seen.
    counts: NDArray[np.int64]
    #: Its place in `GENRES`, from 1, or 0.
    genres: NDArray[np.int64]


def read_corpus(folder: Path) -> Corpus:
    """The phrases of several units in each text."""
    return {
        path.name: Counter(en_comma_phrases.extract(read_sentences(path)))
        for path in sorted(folder.glob("*.tsv"))
    }


def label(ranker: scorer.Ranker, corpus: Corpus) -> Labelled:
    """The gaps of every distinct phrase."""
    gaps, notes = [], []
    for name, phrases in corpus.items():
        genre = sum(at * name.startswith(start) for at, start in enumerate(GENRES, 1))
        for phrase, count in phrases.items():
            gaps += commas.gaps_of(ranker, phrase.units, phrase.head)
            notes += [(comma, count, genre) for comma in phrase.commas]
    comma, counts, genres = np.array(notes).T
    return Labelled(np.array(gaps, np.uint32), comma > 0, counts, genres)


def _figures(ranker: scorer.Ranker, data: Labelled, pairs: HashedTable) -> Floats:
    """As for a new phrase: with the gap's own phrase taken out of the counts."""
    slots, own = data.gaps[:, :SLOTS], data.counts
    keys, is_last = keys_of(slots), data.gaps[:, -1].astype(int)
    zero, one = np.zeros(len(own)), np.ones(len(own))
    added = np.stack([one, zero, zero, is_last, one, 1 - is_last, zero, zero], 1)
    seen = (ranker.counts.table.get(keys) - own[:, None] * added).clip(min=0)
    with_comma = pairs.get(keys[:, :2]).astype(np.float32)
    with_comma[:, 0] -= data.comma
    odds = np.concatenate([ranker.likeness(block) for block in _blocks(slots)])
    return commas.figures(data.gaps, seen, with_comma.clip(min=0), odds)


def _blocks(slots: NDArray[np.uint32]) -> Iterable[NDArray[np.uint32]]:
    return np.array_split(slots, len(slots) // _BLOCK + 1)


def fit(ranker: scorer.Ranker, data: Labelled) -> Model:
    """A model whose threshold is still even odds."""
    slots = data.gaps[:, :SLOTS]
    keys, counts = np.unique(keys_of(slots[data.comma])[:, 0], return_counts=True)
    pairs = HashedTable(keys, np.pad(counts.clip(max=255), (1, 0)).astype(np.uint8))
    uses = np.bincount(slots[:, [A, B]].ravel())
    words = np.sort(np.argsort(-uses, kind="stable")[:OWN_WORDS]).astype(np.uint32)

    table = torch.from_numpy(ranker.vectors(np.arange(ranker.vocabulary.size)))
    rows = torch.from_numpy(slots.astype(int))
    own_rows = torch.from_numpy(find(words, slots[:, [A, B]]))
    numbers = torch.from_numpy(_figures(ranker, data, pairs))
    truth, genres = torch.from_numpy(data.comma).float(), torch.from_numpy(data.genres)
    random = np.random.default_rng(0)
    width = slots.shape[1] * table.shape[1] + 2 * OWN_DEPTH + numbers.shape[1]
    weights = {
        "own": parameter(random, 0.0, len(words) + 1, OWN_DEPTH),
        "first": parameter(random, 0.03, width, HIDDEN),
        "first_bias": parameter(random, 0.1, HIDDEN),
        "out": parameter(random, 0.1, HIDDEN),
        "out_bias": parameter(random, 0.0, 1),
        "genres": parameter(random, 0.0, len(GENRES)),
    }

    def loss(step: int) -> Tensor:
        chosen = torch.randint(len(rows), (BATCH,))
        vectors = functional.embedding(rows[chosen], table)
        own = functional.embedding(own_rows[chosen], weights["own"])
        own = functional.dropout(own, DROPOUT)
        odds = commas.forward(weights, vectors, own, numbers[chosen])
        odds = odds + functional.pad(weights["genres"], (1, 0))[genres[chosen]]
        return functional.binary_cross_entropy_with_logits(odds, truth[chosen])

    arrays = optimise(weights, loss, Schedule(STEPS, RATE, weight_decay=DECAY))
    del arrays["genres"]
    arrays |= quantise("own", arrays["own"])
    arrays |= {"words": words, "pair_gaps": pairs.gaps(), "pair_counts": pairs.values}
    meta = {"ranker": commas.fingerprint(ranker), "threshold": 0.0}
    return Model(
        backend="commas", lang="en", version=commas.VERSION, arrays=arrays, meta=meta
    )


def best_threshold(odds: Floats, comma: NDArray[np.bool_]) -> tuple[float, float]:
    """The log-odds above which commas give the best F1, and that F1."""
    order = np.argsort(-odds)
    placed = np.arange(1, len(odds) + 1)
    f1 = 2 * comma[order].cumsum() / (placed + comma.sum())
    return round(float(odds[order[f1.argmax()]]), 2), float(f1.max())


def learn(ranker: scorer.Ranker, taught: Corpus, held: Corpus) -> Model:
    """The threshold is set on the held-back text that is of none of the `GENRES`."""
    model, test = fit(ranker, label(ranker, taught)), label(ranker, held)
    odds, plain = commas.Commas(model, ranker).log_odds(test.gaps), test.genres == 0
    threshold, f1 = best_threshold(odds[plain], test.comma[plain])
    print(f"F1 {100 * f1:.1f} on {plain.sum():,} held-back gaps, at {threshold}")
    return replace(model, meta={**model.meta, "threshold": threshold})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="WORK/tagged, which has train and held")
    parser.add_argument("model", type=Path, help="the file to write")
    args = parser.parse_args()
    taught, held = read_corpus(args.work / "train"), read_corpus(args.work / "held")
    learn(scorer.load(scorer.SHIPPED), taught, held).save(args.model)


if __name__ == "__main__":
    main()
