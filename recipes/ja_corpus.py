"""Reads the Japanese treebanks and order rows, and holds back a tenth of the gold."""

import json
import lzma
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import TypeVar

from realizer_order.plugin import Example
from realizer_order_ja.bunsetsu import Tree, comma_labels, examples, is_coordination
from realizer_order_ja.treebanks import conllu_trees, knp_trees_in_context

GOLD = {
    "wikipedia": "wikipedia.knp.xz",
    "news": "news.conllu.xz",
    "blogs": "blogs.jsonl.xz",
}
#: The blogs come as order rows, and have no trees.
TREEBANKS = ("wikipedia", "news")

T = TypeVar("T")


def read(path: Path) -> Iterator[Example]:
    """The order rows of a JSON lines file, with their commas if it gives them."""
    for row in map(json.loads, _text(path).rstrip("\n").split("\n")):
        labels = comma_labels(row.get("commas", ()))
        yield Example(tuple(row["modifiers"]), row["head"], row.get("context"), labels)


def gold_trees(corpora: Path) -> tuple[dict[str, list[Tree]], dict[str, list[Tree]]]:
    """By treebank, the sentences for training and those that are held back."""
    training, held = {}, {}
    for name in TREEBANKS:
        trees = [tree for tree, _ in _sentences(corpora / "gold" / GOLD[name])]
        training[name], held[name] = _split(trees)
    return training, held


def gold(corpora: Path) -> tuple[dict[str, list[Example]], dict[str, list[Example]]]:
    """By treebank, the rows for training and those that are held back.

    Only the first have the paper's readings of coordination.
    """
    training, held = {}, {}
    for name, file in GOLD.items():
        path = corpora / "gold" / file
        if name in TREEBANKS:
            first, last = map(_rows, _split(_sentences(path)))
        else:
            first, last = _split(list(read(path)))
        training[name] = list(dict.fromkeys(first))
        held[name] = [row for row in dict.fromkeys(last) if not is_coordination(row)]
    return training, held


@cache
def _sentences(path: Path) -> list[tuple[Tree, str | None]]:
    """Each sentence with its context."""
    if ".knp" in path.suffixes:
        return list(knp_trees_in_context(_text(path)))
    return [(tree, None) for tree in conllu_trees(_text(path))]


def _rows(sentences: Sequence[tuple[Tree, str | None]]) -> list[Example]:
    return [row for tree, context in sentences for row in examples(tree, context)]


def _split(items: list[T]) -> tuple[list[T], list[T]]:
    cut = len(items) * 9 // 10
    return items[:cut], items[cut:]


def _text(path: Path) -> str:
    data = path.read_bytes()
    return (lzma.decompress(data) if path.suffix == ".xz" else data).decode()
