"""Reads the Japanese corpora as order rows, and holds back the last tenth of each treebank."""

import json
import lzma
from collections.abc import Iterator
from pathlib import Path

from realizer_order.plugin import Example
from realizer_order_ja.treebanks import read_conllu, read_knp

GOLD = {"wikipedia": "wikipedia.knp.xz", "news": "news.conllu.xz", "blogs": "blogs.jsonl.xz"}


def read(path: Path) -> Iterator[Example]:
    data = path.read_bytes()
    text = (lzma.decompress(data) if path.suffix == ".xz" else data).decode()
    if ".knp" in path.suffixes:
        return read_knp(text)
    if ".conllu" in path.suffixes:
        return read_conllu(text)
    rows = map(json.loads, text.rstrip("\n").split("\n"))
    return (Example(tuple(row["modifiers"]), row["head"], row.get("context")) for row in rows)


def gold(corpora: Path) -> tuple[dict[str, list[Example]], dict[str, list[Example]]]:
    """Each treebank's rows for training, and its held-back rows, which are whole subtrees only."""
    training, held = {}, {}
    for name, file in GOLD.items():
        rows = list(dict.fromkeys(read(corpora / "gold" / file)))
        cut = len(rows) * 9 // 10
        training[name], held[name] = rows[:cut], [row for row in rows[cut:] if not row.labels]
    return training, held


def parsed(*folders: Path) -> dict[str, list[Example]]:
    """The distinct machine-parsed rows of each file."""
    paths = [path for folder in folders for path in sorted(folder.glob("*.jsonl.xz"))]
    return {path.name.partition(".")[0]: list(dict.fromkeys(read(path))) for path in paths}
