"""Train the tagger on the teacher's labels, and report its agreement with them on held-back text.

usage: en_tagger.py WORK MODEL    reads WORK/labelled/*.spacy
"""

import random
import sys
from collections import Counter
from functools import cache
from pathlib import Path

import numpy as np
import torch
from en_teacher import Word, disordered, labelled, movable, units
from torch import nn

from realizer_order.plugin import Model, pack_words
from realizer_order_en.quantised import quantise
from realizer_order_en.tagger.network import AFFIX_ROWS, DILATIONS, GAP, ROLES, TAGS, Tagger, features, number_words

WORDS, DEPTH, WIDTH, EPOCHS, BATCH = 45_000, 32, 96, 3, 3000


class Network(nn.Module):
    def __init__(self, rows: int) -> None:
        super().__init__()
        self.table = nn.Embedding(rows, DEPTH)
        nn.init.normal_(self.table.weight, std=0.05)
        self.entry = nn.Linear(DEPTH, WIDTH, bias=False)
        self.layers = nn.ModuleList(nn.Linear(3 * WIDTH, WIDTH) for _ in DILATIONS)
        self.exit = nn.Linear(WIDTH, len(TAGS) + len(ROLES))

    def forward(self, rows: torch.Tensor, present: torch.Tensor) -> torch.Tensor:
        state = self.entry(nn.functional.embedding_bag(rows, self.table.weight, mode="sum")) * present
        for step, layer in zip(DILATIONS, self.layers, strict=True):
            state = state + layer(torch.cat([state.roll(step, 0), state, state.roll(-step, 0)], 1)).relu() * present
        return self.exit(state)


def train(corpus: list[list[Word]]) -> Model:
    counts = Counter(word.text.lower().replace("’", "'") for sentence in corpus for word in sentence)
    words = sorted(word for word, _ in counts.most_common(WORDS))
    vocabulary, chance = number_words(words), random.Random(0)
    # Modifiers that stand before another one are those that a generator stacks.
    pool = [s[slot] for s in corpus for slots in units(s) for slot in slots[:-1] if slot.start and movable(s[slot])]
    pool += [s[slots[-1]] for s in corpus for slots in units(s) if len(slots) > 1 and s[slots[-1]][-1].tag == "J"]
    table = [(0,) * 5 + (-100, -100)]

    @cache
    def code(word: Word) -> int:
        table.append((*features(word.text, vocabulary), TAGS.index(word.tag), ROLES.index(word.role)))
        return len(table) - 1

    torch.manual_seed(0)
    network = Network(AFFIX_ROWS + 1 + len(words))
    optimiser = torch.optim.AdamW(network.parameters(), betas=(0.9, 0.99), weight_decay=0.02, fused=True)
    for epoch in range(EPOCHS):
        chance.shuffle(corpus)
        codes = [at for sentence in corpus for at in (*map(code, disordered(sentence, pool, chance)), *[0] * GAP)]
        batches = torch.tensor(table)[torch.tensor(codes)].split(BATCH)
        for step, batch in enumerate(batches):
            done = (epoch + step / len(batches)) / EPOCHS
            optimiser.param_groups[0]["lr"] = 0.006 * min(done * 50 + 0.01, 1 - done)
            rows = batch[:, :5].clone()
            rows[torch.rand(len(rows)) < 0.03, 0] = AFFIX_ROWS
            scores = network(rows, (batch[:, 5:6] >= 0).float())
            loss = nn.functional.cross_entropy(scores[:, : len(TAGS)], batch[:, 5])
            loss = loss + nn.functional.cross_entropy(scores[:, len(TAGS) :], batch[:, 6])
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
        print(f"epoch {epoch + 1}: loss {loss.item():.3f}", flush=True)
    return export(network, words)


def export(network: Network, words: list[str]) -> Model:
    weights = {name: tensor.numpy() for name, tensor in network.state_dict().items()}
    layers = range(len(DILATIONS))
    arrays = quantise("table", weights["table.weight"]) | {
        "words": pack_words(words),
        "entry": weights["entry.weight"].T.copy(),
        "filters": np.ascontiguousarray([weights[f"layers.{k}.weight"].T.reshape(3, WIDTH, WIDTH) for k in layers]),
        "biases": np.stack([weights[f"layers.{k}.bias"] for k in layers]),
        "exit": weights["exit.weight"].T.copy(),
        "exit_bias": weights["exit.bias"],
    }
    return Model(backend="tagger", lang="en", arrays=arrays)


def report(tagger: Tagger, corpus: list[list[Word]], name: str) -> None:
    tags = phrases = whole = 0
    for sentence, got in zip(corpus, tagger.tag([[word.text for word in s] for s in corpus]), strict=True):
        tags += sum(word.tag == tag for word, tag in zip(sentence, got.tags, strict=True))
        for slots in (slots for slots in units(sentence) if len(slots) > 1):
            phrases += 1
            whole += set(got.roles[slots[0].start : slots[-1].stop]) <= set("iu") and got.roles[slots[-1].stop] == "h"
    print(f"{name}: tags {tags / sum(map(len, corpus)):.1%}, phrases of several units {whole / phrases:.1%}")


if __name__ == "__main__":
    folder = Path(sys.argv[1]) / "labelled"
    model = train([sentence for path in sorted(folder.glob("train-*.spacy")) for sentence in labelled(path)])
    model.save(sys.argv[2])
    held = [sentence for path in sorted(folder.glob("held-*.spacy")) for sentence in labelled(path)]
    report(Tagger(model), held, "as written")
    stock = [sentence[slot] for sentence in held for slots in units(sentence) for slot in slots[:-1] if slot.start]
    report(Tagger(model), [disordered(s, stock, random.Random(k)) for k, s in enumerate(held)], "disordered")
