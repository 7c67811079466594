"""Train the shipped ranker: `train --from-scratch`, with static vectors and made-up
phrases besides.

usage: en_ranker.py WORDNET MODEL COUNTS...
"""

import sys
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import spacy
from en_attributes import WordNet, made_up

from realizer_order.corpus.counts import read_counts
from realizer_order.plugin import Example, Training
from realizer_order_en.ranker.fitting import Priors, fit
from realizer_order_en.ranker.vocabulary import fold, parts

VECTORS = "en_core_web_lg"
#: So many of the vectors' commonest rows join the vocabulary even if the corpus lacks
#: their words.
COMMONEST_ROWS = 110_000
DIMENSIONS, MADE_UP = 200, 100_000


def static_vectors(examples: Mapping[Example, int]) -> dict[str, np.ndarray]:
    """Each word's vector in its commonest spelling, at unit length and reduced to the
    main components."""
    vocab = spacy.load(
        VECTORS, exclude=["tok2vec", "tagger", "parser", "senter", "ner", "lemmatizer"]
    ).vocab
    texts = Counter(
        text
        for example in examples
        for text in (*example.modifiers, example.head or "")
    )
    spellings: Counter[str] = Counter()
    for text, count in texts.items():
        spellings.update(dict.fromkeys({*text.split(), *parts(text)}, count))
    rows: dict[str, int] = {}
    for spelling, _ in spellings.most_common():
        if (row := vocab.vectors.find(key=spelling)) >= 0:
            rows.setdefault(fold(spelling), row)
    owners: dict[int, int] = {}
    for key, row in vocab.vectors.key2row.items():
        owners.setdefault(row, key)
    for row in range(COMMONEST_ROWS):
        if (
            row in owners
            and (word := vocab.strings[owners[row]]).isalpha()
            and word.isascii()
        ):
            rows.setdefault(word.lower(), row)
    table = vocab.vectors.data[list(rows.values())]
    table = table / np.linalg.norm(table, axis=1, keepdims=True).clip(1e-6)
    table -= table.mean(axis=0)
    table = table @ np.linalg.eigh(table.T @ table)[1][:, -DIMENSIONS:]
    return dict(zip(rows, table / table.std() / 2, strict=True))


def priors(examples: Mapping[Example, int], wordnet: Path) -> Priors:
    vectors = static_vectors(examples)
    heads = Counter(example.head for example in examples if example.head)
    return Priors(vectors, made_up(WordNet(wordnet), heads, vectors, MADE_UP))


if __name__ == "__main__":
    counts: Counter[Example] = Counter()
    for path in sys.argv[3:]:
        counts.update(read_counts(Path(path), "en"))
    model = fit(Training(lang="en", examples=counts), priors(counts, Path(sys.argv[1])))
    model.save(sys.argv[2], compress=False)
