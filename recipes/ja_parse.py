"""Parses all the raw Japanese text with GiNZA, keeping whole trees.

usage: python -m recipes.ja_parse CORPORA/ja/raw TREES [--sentences N]

It writes TREES/GENRE-000.jsonl and so on, and skips the shards that are there, so a run
that was stopped can be started again. It takes about 90 minutes on one core. A line is
one sentence:

    {"bunsetsu": ["姉は", "傘を", "買った。"], "heads": [2, 2, -1], "conjuncts": []}
"""

import argparse
import json
import lzma
import random
import re
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from realizer_order_ja.bunsetsu import Bunsetsu, Tree
from realizer_order_ja.parsing import parse, split_sentences

#: For each genre, the number of the first shard that no model may learn from.
HELD_BACK_FROM = {
    "manuals": 13,
    "wikipedia": 14,
    "wikinews": 5,
    "tanaka": 8,
    "chat": 55,
    "captions": 5,
    "dialogues": 1,
    "questions": 9,
    "aozora": 26,
}
SHARD_SIZE = 5_000
#: In characters. A shorter sentence seldom has two modifiers of one head, and the
#: parser is slow and often wrong on a longer one.
SENTENCE_LENGTHS = range(12, 161)
_INLINE_CODE = re.compile("`+[^`]+`+")


class Shard(NamedTuple):
    """`progress` is the share of its genre that comes before it."""

    progress: float
    name: str
    sentences: list[str]


def shards(folder: Path) -> list[Path]:
    """The finished shards, by genre and then by number."""
    return sorted(folder.glob("*-[0-9][0-9][0-9].jsonl"))


def genre_of(shard: Path) -> str:
    """The name of the raw file that the shard's sentences come from."""
    return shard.stem.partition("-")[0]


def is_held_back(shard: Path) -> bool:
    """Whether no model may learn from it."""
    genre, _, number = shard.stem.partition("-")
    return genre in HELD_BACK_FROM and int(number) >= HELD_BACK_FROM[genre]


def read_trees(shard: Path) -> Iterator[Tree]:
    """The sentences are shuffled, so none is the context of the next."""
    with shard.open(encoding="utf-8") as lines:
        for row in map(json.loads, lines):
            offsets = [0, *accumulate(map(len, row["bunsetsu"]))]
            bunsetsu = [
                Bunsetsu(offsets[at], offsets[at + 1], head, at in row["conjuncts"])
                for at, head in enumerate(row["heads"])
            ]
            yield Tree("".join(row["bunsetsu"]), bunsetsu)


def write_trees(trees: list[Tree], shard: Path) -> None:
    """The shard appears whole or not at all."""
    partial = shard.with_suffix(".part")
    with partial.open("w", encoding="utf-8", newline="\n") as file:
        for tree in trees:
            row = {
                "bunsetsu": [tree.text[b.start : b.end] for b in tree.bunsetsu],
                "heads": [b.head for b in tree.bunsetsu],
                "conjuncts": [at for at, b in enumerate(tree.bunsetsu) if b.conjunct],
            }
            print(json.dumps(row, ensure_ascii=False), file=file)
    partial.replace(shard)


def sample(raw: Path, size: int | None = None) -> list[str]:
    """Distinct sentences in a seeded random order, with X for inline code."""
    with lzma.open(raw, "rt", encoding="utf-8") as file:
        lines = [_INLINE_CODE.sub("X", line) for line in file]
    found = (sentence for line in lines for sentence in split_sentences(line))
    sentences = [text for text in dict.fromkeys(found) if len(text) in SENTENCE_LENGTHS]
    random.Random(0).shuffle(sentences)
    return sentences[:size]


def plan(raw_folder: Path, most: int | None) -> list[Shard]:
    """The genres take turns, so that a run that is cut short has a share of each."""
    planned = []
    for genre in HELD_BACK_FROM:
        sentences = sample(raw_folder / f"{genre}.txt.xz", most)
        for number, first in enumerate(range(0, len(sentences), SHARD_SIZE)):
            name = f"{genre}-{number:03}.jsonl"
            part = sentences[first : first + SHARD_SIZE]
            planned.append(Shard(first / len(sentences), name, part))
    return sorted(planned)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("raw", type=Path)
    parser.add_argument("trees", type=Path)
    parser.add_argument("--sentences", type=int, help="at most so many of each genre")
    args = parser.parse_args()
    args.trees.mkdir(parents=True, exist_ok=True)
    for shard in plan(args.raw, args.sentences):
        path = args.trees / shard.name
        if not path.exists():
            write_trees(list(parse(shard.sentences)), path)
            print(path, flush=True)


if __name__ == "__main__":
    main()
