"""Extends the lexicon's classes to every word that has a vector.

A small network learns the listed words' classes from their vectors and their endings.
The ranker's network sees the classes as features. Their places add to its log-odds too,
because text alone teaches them badly: it has phrases like "American black bear" as
often as ones like "black American car".
"""

import re
from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from realizer_order.kit import Floats, Schedule, hash_text, optimise, parameter
from realizer_order.plugin import Model
from realizer_order_en.lexicon import CLASSES, entries
from realizer_order_en.ranker.scorer import PLACE_STEPS, load
from realizer_order_en.ranker.vocabulary import GENITIVE, stand_in, suffix
from recipes.en_vectors import entry_of

HIDDEN, STEPS, BATCH, RATE, DECAY, DROPOUT = 256, 1500, 256, 0.004, 0.3, 0.3
#: Each further class of a listed word is this much less likely than the one before.
FALL = 0.4
#: The place of a class in a stack, and how firm that is. Two places that are close
#: are partly free, and a class that is not here is left to the network.
PLACES = {
    "determiner": (0, 1),
    "position": (1.5, 0.3),
    "number": (1.5, 1),
    "opinion": (3, 1),
    "size": (3.6, 1),
    "quality": (4.5, 0.4),
    "age": (4.7, 1),
    "shape": (5.5, 1),
    "colour": (6.2, 1),
    "pattern": (7, 1),
    "participle": (7, 0.2),
    "origin": (8, 1),
    "brand": (8, 0.5),
    "material": (9, 1),
    "type": (9, 0.2),
    "purpose": (10, 1),
}
#: The log-odds of a firm order of classes, for each of the `STACKS`.
WEIGHTS = [2.5, 4.0, 8.0]
_MEASURE = re.compile("0-?[a-z]")
_ENDINGS, _BLOCK = 4096, 10_000


def listed_shares() -> dict[str, Floats]:
    """The share of each class for each listed modifier, under its vocabulary entry."""
    shares = {}
    for modifier, classes in entries().items():
        # "Shade" is something that a word can do, and no place in a stack.
        placed = [name for name in classes if name != "shade"]
        weights = [FALL ** placed.index(c) if c in placed else 0 for c in CLASSES]
        shares[entry_of(modifier)] = np.array(weights, np.float32) / np.float32(
            sum(weights)
        )
    # A guard puts an owner first, so any other genitive names a type, as "men's" does.
    return shares | {GENITIVE: shares["men's"]}


def class_shares(
    vectors: Mapping[str, Floats], listed: Mapping[str, Floats]
) -> dict[str, Floats]:
    """The `listed` shares, and the classifier's guess for every other word."""
    words = list(vectors)
    rows = {word: row for row, word in enumerate(words)}
    table = torch.from_numpy(np.array([*vectors.values()]))
    # The last part says most about a hyphenated word: "rune-etched".
    lasts = torch.tensor(
        [rows.get(word.rpartition("-")[2], rows[word]) for word in words]
    )
    endings = torch.tensor(
        [[hash_text(word[-size:]) % _ENDINGS for size in (2, 3, 4)] for word in words]
    )
    taught = [word for word in listed if word in rows]
    taught_rows = torch.tensor([rows[word] for word in taught])
    truth = torch.from_numpy(np.array([listed[word] for word in taught]))
    random = np.random.default_rng(0)
    weights = {
        "first": parameter(random, 0.03, 2 * table.shape[1], HIDDEN),
        "endings": parameter(random, 0.0, _ENDINGS, HIDDEN),
        "out": parameter(random, 0.05, HIDDEN, len(CLASSES)),
        "out_bias": parameter(random, 0.0, len(CLASSES)),
    }

    def scores(chosen: Tensor, dropout: float = 0.0) -> Tensor:
        inputs = torch.cat([table[chosen], table[lasts[chosen]]], 1).float()
        hidden = functional.dropout(inputs, dropout) @ weights["first"]
        spelling = functional.embedding_bag(endings[chosen], weights["endings"])
        hidden = functional.dropout((hidden + spelling).relu(), dropout)
        return hidden @ weights["out"] + weights["out_bias"]

    def loss(step: int) -> Tensor:
        chosen = torch.randint(len(taught), (BATCH,))
        guesses = scores(taught_rows[chosen], DROPOUT)
        return functional.cross_entropy(guesses, truth[chosen])

    optimise(weights, loss, Schedule(STEPS, RATE, weight_decay=DECAY))
    with torch.no_grad():
        blocks = torch.arange(len(words)).split(_BLOCK)
        guesses = torch.cat([scores(block).softmax(1) for block in blocks]).numpy()
    return {**dict(zip(words, guesses, strict=True)), **listed}


def with_shares(
    vectors: Mapping[str, Floats], shares: Mapping[str, Floats]
) -> dict[str, Floats]:
    """Each word's vector, and then its shares, scaled to weigh as much."""
    return {
        word: np.append(vector, 3 * shares[word]) for word, vector in vectors.items()
    }


def with_places(model: Model, shares: Mapping[str, Floats]) -> Model:
    """The model with the likeliest class, the place and its firmness for each row.

    An ending, by which an unknown word is judged, has the mean of its words.
    """
    vocabulary = load(model).vocabulary
    table = np.zeros((vocabulary.size, len(CLASSES)))
    for word, share in shares.items():
        for entry in (word, suffix(word), stand_in(word)):
            if row := vocabulary.rows[entry]:
                table[row] += share
    table[table.sum(1) == 0, list(CLASSES).index("type")] = 1
    table /= table.sum(1, keepdims=True)
    places, firmnesses = np.array([PLACES.get(name, (0, 0)) for name in CLASSES]).T
    firmness = table @ firmnesses
    place = table @ (firmnesses * places) / (firmness + 1e-9)
    # A measure has no one place: "a 60-year-old obese man", "a big 60-year-old oak".
    firmness[[vocabulary.rows[word] for word in shares if _MEASURE.match(word)]] = 0
    # A trace of a place is not worth the time that it takes to weigh it.
    firmness[firmness < 0.1] = 0
    columns = [table.argmax(1), place * PLACE_STEPS, firmness * 255]
    classes = np.column_stack(columns).round().astype(np.uint8)
    meta = {**model.meta, "classes": list(CLASSES), "class_weights": WEIGHTS}
    return replace(model, arrays={**model.arrays, "classes": classes}, meta=meta)
