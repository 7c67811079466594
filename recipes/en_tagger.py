"""Train the tagger on the teacher's labels, and report its agreement with them on
held-back text.

usage: python -m recipes.en_tagger WORK MODEL

Reads what `en_label` wrote in WORK.
"""

import argparse
import random
from collections import Counter
from functools import cache, partial
from pathlib import Path

import numpy as np
import torch
from torch import nn

from realizer_order.kit import Schedule, Tensor, optimise, parameter, quantise
from realizer_order.plugin import Model, pack_words
from realizer_order_en.tagger.network import (
    AFFIX_ROWS,
    DILATIONS,
    GAP,
    ROLES,
    TAGS,
    Tagger,
    features,
    forward,
    number_words,
)
from recipes.en_teacher import Word, disordered, labelled, movable, units

WORDS, DEPTH, WIDTH, EPOCHS, BATCH = 45_000, 32, 96, 3, 3000


def initial_weights(rows: int) -> dict[str, Tensor]:
    """`rows` is the size of the embedding table."""
    draw, labels = partial(parameter, np.random.default_rng(0)), len(TAGS) + len(ROLES)
    return {
        "table": draw(0.05, rows, DEPTH),
        "entry": draw(0.1, DEPTH, WIDTH),
        "filters": draw(0.035, len(DILATIONS), 3, WIDTH, WIDTH),
        "biases": draw(0.035, len(DILATIONS), WIDTH),
        "exit": draw(0.06, WIDTH, labels),
        "exit_bias": draw(0.06, labels),
    }


def train(corpus: list[list[Word]]) -> Model:
    """Each epoch sees the corpus disordered anew."""
    counts = Counter(
        word.text.lower().replace("’", "'") for sentence in corpus for word in sentence
    )
    words = sorted(word for word, _ in counts.most_common(WORDS))
    vocabulary, chance = number_words(words), random.Random(0)
    # Modifiers that stand before another one are those that a generator stacks.
    pool = [
        s[slot]
        for s in corpus
        for slots in units(s)
        for slot in slots[:-1]
        if slot.start and movable(s[slot])
    ]
    pool += [
        s[slots[-1]]
        for s in corpus
        for slots in units(s)
        if len(slots) > 1 and s[slots[-1]][-1].tag == "J"
    ]
    table = [(0,) * 5 + (-100, -100)]

    @cache
    def code(word: Word) -> int:
        table.append(
            (
                *features(word.text, vocabulary),
                TAGS.index(word.tag),
                ROLES.index(word.role),
            )
        )
        return len(table) - 1

    codes: list[int] = []
    for _ in range(EPOCHS):
        chance.shuffle(corpus)
        codes += (
            at
            for sentence in corpus
            for at in (*map(code, disordered(sentence, pool, chance)), *[0] * GAP)
        )
    tokens, batches = torch.tensor(table), torch.tensor(codes).split(BATCH)
    weights = initial_weights(AFFIX_ROWS + 1 + len(words))

    def loss(step: int) -> Tensor:
        batch = tokens[batches[step]]
        rows, tags, roles = batch[:, :5].clone(), batch[:, 5], batch[:, 6]
        # Now and then a word is shown as unknown.
        rows[torch.rand(len(rows)) < 0.03, 0] = AFFIX_ROWS
        vectors = (
            nn.functional.embedding_bag(rows, weights["table"], mode="sum")
            @ weights["entry"]
        )
        scores = forward(weights, vectors, (tags >= 0).float()[:, None])
        tag_loss = nn.functional.cross_entropy(scores[:, : len(TAGS)], tags)
        return tag_loss + nn.functional.cross_entropy(scores[:, len(TAGS) :], roles)

    learnt = optimise(
        weights,
        loss,
        Schedule(len(batches), 0.006, len(batches) // 50 + 1, weight_decay=0.02),
    )
    arrays = learnt | quantise("table", learnt["table"]) | {"words": pack_words(words)}
    return Model(backend="tagger", lang="en", arrays=arrays)


def report(tagger: Tagger, corpus: list[list[Word]], name: str) -> None:
    """Print the share of tags and of phrases on which it agrees with its teacher."""
    tags = phrases = whole = 0
    for sentence, got in zip(
        corpus, tagger.tag([[word.text for word in s] for s in corpus]), strict=True
    ):
        tags += sum(
            word.tag == tag for word, tag in zip(sentence, got.tags, strict=True)
        )
        for slots in (slots for slots in units(sentence) if len(slots) > 1):
            phrases += 1
            whole += (
                set(got.roles[slots[0].start : slots[-1].stop]) <= set("iu")
                and got.roles[slots[-1].stop] == "h"
            )
    tag_share, phrase_share = tags / sum(map(len, corpus)), whole / phrases
    print(f"{name}: tags {tag_share:.1%}, phrases of several units {phrase_share:.1%}")


def _read(work: Path, part: str) -> list[list[Word]]:
    paths = sorted((work / "labelled").glob(f"{part}-*.spacy"))
    return [sentence for path in paths for sentence in labelled(path)]


def main() -> None:
    """Train, save and report."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("model", type=Path)
    args = parser.parse_args()
    model = train(_read(args.work, "train"))
    model.save(args.model)
    tagger, held = Tagger(model), _read(args.work, "held")
    report(tagger, held, "as written")
    stock = [
        sentence[slot]
        for sentence in held
        for slots in units(sentence)
        for slot in slots[:-1]
        if slot.start
    ]
    careless = [
        disordered(sentence, stock, random.Random(number))
        for number, sentence in enumerate(held)
    ]
    report(tagger, careless, "disordered")


if __name__ == "__main__":
    main()
