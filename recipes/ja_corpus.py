"""Reads the Japanese corpora as order rows, and holds back the last tenth of each
treebank."""

import json
import lzma
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from realizer_order.plugin import Example
from realizer_order_ja.bunsetsu import Tree
from realizer_order_ja.pairs import Pairs, encode
from realizer_order_ja.treebanks import conllu_trees, knp_trees, read_conllu, read_knp

COORDINATION = "coordination"
GOLD = {
    "wikipedia": "wikipedia.knp.xz",
    "news": "news.conllu.xz",
    "blogs": "blogs.jsonl.xz",
}


def _text(path: Path) -> str:
    data = path.read_bytes()
    return (lzma.decompress(data) if path.suffix == ".xz" else data).decode()


def gold_trees(corpora: Path) -> tuple[dict[str, list[Tree]], dict[str, list[Tree]]]:
    """By treebank, the sentences for training and the last tenth, which is held back.

    The blogs come as order rows, and have no trees.
    """
    training, held = {}, {}
    for name, reader in (("wikipedia", knp_trees), ("news", conllu_trees)):
        trees = list(reader(_text(corpora / "gold" / GOLD[name])))
        cut = len(trees) * 9 // 10
        training[name], held[name] = trees[:cut], trees[cut:]
    return training, held


def read(path: Path) -> Iterator[Example]:
    text = _text(path)
    if ".knp" in path.suffixes:
        return read_knp(text)
    if ".conllu" in path.suffixes:
        return read_conllu(text)
    rows = map(json.loads, text.rstrip("\n").split("\n"))
    return (
        Example(tuple(row["modifiers"]), row["head"], row.get("context"))
        for row in rows
    )


def gold(corpora: Path) -> tuple[dict[str, list[Example]], dict[str, list[Example]]]:
    """Each treebank's rows for training, and its held-back rows, which are whole
    subtrees only."""
    training, held = {}, {}
    for name, file in GOLD.items():
        rows = list(dict.fromkeys(read(corpora / "gold" / file)))
        cut = len(rows) * 9 // 10
        training[name], held[name] = (
            rows[:cut],
            [row for row in rows[cut:] if not row.labels],
        )
    return training, held


def encode_gold(training: Mapping[str, list[Example]]) -> dict[str, Pairs]:
    """By treebank; the paper's readings of coordination stand apart."""
    encoded = {
        name: encode(row for row in rows if not row.labels)
        for name, rows in training.items()
    }
    return encoded | {
        COORDINATION: encode(
            row for rows in training.values() for row in rows if row.labels
        )
    }


def encode_parsed(*folders: Path) -> list[Pairs]:
    """The distinct machine-parsed rows of each file."""
    return [
        encode(dict.fromkeys(read(path)))
        for folder in folders
        for path in sorted(folder.glob("*.jsonl.xz"))
    ]


def joined(sources: Iterable[tuple[Pairs, float]]) -> tuple[Pairs, NDArray[np.float32]]:
    """One set of pairs, and for each pair the weight of its source."""
    parts, weights = [], []
    phrases = groups = 0
    for pairs, weight in sources:
        if len(pairs.groups):
            parts.append((pairs.codes, pairs.places + phrases, pairs.groups + groups))
            weights.append(np.full(len(pairs.groups), weight, np.float32))
            phrases, groups = phrases + len(pairs.codes), groups + pairs.groups[-1] + 1
    return Pairs(*map(np.concatenate, zip(*parts, strict=True))), np.concatenate(
        weights
    )
