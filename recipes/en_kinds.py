"""Learns where the value of a kind stands, from the name of the kind.

A word of a name starts from its static vector and from its usual values: the modifiers
that the corpora show next to it, as "red" is next to "colour". So a name that no record
has is placed like those that it resembles.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from realizer_order.kit import Floats, Schedule, optimise, parameter, quantise
from realizer_order.plugin import Example, Request, pack_words
from realizer_order_en.plurals import singular
from realizer_order_en.ranker.kinds import forward, name_vector, name_words
from realizer_order_en.ranker.scorer import Ranker

#: So many of the corpora's commonest heads can be the words of a name.
NAME_WORDS = 9000
MADE_UP, HIDDEN, ENCODER = 60_000, 32, 128
STEPS, BATCH, RATE, DECAY = 1500, 512, 0.006, 0.2
#: The share of a batch that comes from real titles.
REAL_SHARE = 0.3
#: While learning, so much is hidden: of a vector's numbers, of the words' own vectors,
#: and of whole names.
DROPOUT, OWN_DROPOUT, NAMELESS = 0.3, 0.5, 0.05
_WORDS_IN_A_NAME = 4


class NameWords(NamedTuple):
    """The words that a name may have, and what is known of each without any record."""

    words: list[str]
    features: Floats


def describe_words(
    ranker: Ranker,
    examples: Mapping[Example, int],
    vectors: Mapping[str, Floats],
    names: Sequence[str],
) -> NameWords:
    """The commonest heads of the examples, and the words of `names`."""
    nearest: Counter[tuple[str, str]] = Counter()
    for example in examples:
        head = singular((example.head or "").lower(), vectors)
        if head.isalpha() and head in vectors:
            nearest[head, example.modifiers[-1]] += 1
    heads = Counter(head for head, _ in nearest)
    named = re.findall("[a-z]+", " ".join(names).lower())
    chosen = {head for head, _ in heads.most_common(NAME_WORDS)}
    words = sorted(chosen.union(singular(word, vectors) for word in named))

    rows = {word: row for row, word in enumerate(words)}
    usual = np.zeros((len(words), len(ranker.vectors(0))), np.float32)
    # The one keeps a rare word's few values from saying much.
    totals = np.ones((len(words), 1), np.float32)
    for (head, modifier), count in nearest.items():
        if head in rows:
            usual[rows[head]] += count * ranker.vectors(
                ranker.vocabulary.unit(modifier)[0]
            )
            totals[rows[head]] += count
    usual = usual / totals
    usual = (usual - usual.mean(axis=0)) / (usual.std() + 1e-6)
    missing = np.zeros_like(next(iter(vectors.values())))
    static = np.array([vectors.get(word, missing) for word in words])
    return NameWords(words, np.hstack([static, usual]))


class _Pairs(NamedTuple):
    """Attested pairs. The second axis is for the first attribute and the second."""

    #: The rows of the words of the names, from 1, with the last word last.
    names: Tensor
    values: Tensor
    log_odds: Tensor


def _encode(ranker: Ranker, records: Sequence[Example], words: list[str]) -> _Pairs:
    rows = {word: row for row, word in enumerate(words, 1)}
    spelt = {}
    for kind in {kind for record in records for kind in record.kinds}:
        padded = [0] * _WORDS_IN_A_NAME + [rows[w] for w in name_words(kind, rows)]
        spelt[kind] = padded[-_WORDS_IN_A_NAME:]
    names = [
        (spelt[a], spelt[b])
        for record in records
        for a, b in combinations(record.kinds, 2)
    ]
    requests = [Request(record.modifiers, record.head) for record in records]
    log_odds = [odds for request in requests for odds in ranker.steps(request)[0][0]]
    slots = [
        pair
        for record in records
        for pair in combinations(map(ranker.vocabulary.unit, record.modifiers), 2)
    ]
    return _Pairs(
        torch.tensor(names),
        torch.from_numpy(ranker.vectors(np.array(slots))).flatten(2),
        torch.tensor(log_odds),
    )


def fit_kinds(
    ranker: Ranker,
    described: NameWords,
    real: Sequence[Example],
    made_up: Sequence[Example],
) -> dict[str, NDArray[Any]]:
    """The `kind_` arrays for this ranker."""
    pairs = _encode(ranker, [*real, *made_up], described.words)
    real_size = sum(len(record.kinds) * (len(record.kinds) - 1) // 2 for record in real)
    features = functional.pad(torch.from_numpy(described.features), (0, 0, 1, 0))
    random = np.random.default_rng(0)
    weights = {
        "first": parameter(random, 0.05, features.shape[1], ENCODER),
        "second": parameter(random, 0.05, ENCODER, HIDDEN + 2),
        "own": parameter(random, 0.0, len(features), HIDDEN + 2),
        "kind_values": parameter(random, 0.03, pairs.values.shape[-1], HIDDEN),
        "kind_bias": parameter(random, 0.3, HIDDEN),
        "kind_out": parameter(random, 0.1, HIDDEN, 2),
    }

    def loss(step: int) -> Tensor:
        titles = round(REAL_SHARE * BATCH)
        chosen = torch.cat(
            [
                torch.randint(real_size, (titles,)),
                torch.randint(real_size, len(pairs.names), (BATCH - titles,)),
            ]
        )
        batch = _Pairs._make(column[chosen] for column in pairs)
        return functional.softplus(-_log_odds(weights, features, batch)).mean()

    arrays = optimise(weights, loss, Schedule(STEPS, RATE, weight_decay=DECAY))
    with torch.no_grad():
        vectors, shares = _word_vectors(weights, features[1:], weights["own"][1:])
    return {
        **{name: array for name, array in arrays.items() if name.startswith("kind_")},
        **quantise("kind_table", vectors.numpy()),
        "kind_weights": shares.numpy().astype(np.float16),
        "kind_words": pack_words(described.words),
    }


def _word_vectors(
    weights: Mapping[str, Tensor], features: Tensor, own: Tensor
) -> tuple[Tensor, Tensor]:
    """Each word's vector, and its weights inside a name and at the end of one."""
    outputs = (features @ weights["first"]).relu() @ weights["second"] + own
    return outputs[:, :HIDDEN], outputs[:, HIDDEN:].sigmoid() + 0.01


def _log_odds(weights: Mapping[str, Tensor], features: Tensor, batch: _Pairs) -> Tensor:
    """As `Kinds.apply` gives them, with parts of the input hidden."""
    rows = batch.names * (torch.rand(len(batch.names), 2, 1) > NAMELESS)
    distinct, where = rows.unique(return_inverse=True)
    own = weights["own"][distinct] * (torch.rand(len(distinct), 1) > OWN_DROPOUT)
    vectors, shares = _word_vectors(
        weights, functional.dropout(features[distinct], DROPOUT), own
    )
    shares = functional.embedding(where, shares)
    shares = torch.cat([shares[:, :, :-1, :1], shares[:, :, -1:, 1:]], dim=2)
    present = (rows > 0).unsqueeze(-1)
    names = name_vector(functional.embedding(where, vectors), shares * present)
    values = functional.dropout(batch.values, DROPOUT)
    lead, trust = forward(weights, names + weights["kind_bias"], values).unbind(-1)
    return trust.sum(1).abs() * batch.log_odds + lead[:, 0] - lead[:, 1]
