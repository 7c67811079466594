"""Turns the Japanese corpora into weighted arrays, one source at a time."""

import pickle
import random
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from enum import IntEnum
from itertools import chain
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from realizer_order.kit import Floats
from realizer_order.plugin import Example
from realizer_order_ja.bunsetsu import Tree, commas_of, examples, is_coordination
from realizer_order_ja.pairs import PairTable, encode, frame, phrases
from realizer_order_ja.phrase import CLAUSE
from recipes import ja_parse
from recipes.ja_corpus import gold, gold_trees, read
from recipes.ja_readings import readings, with_unknown_subject
from recipes.ja_rewritings import LONG_CLAUSE, SHORT_PHRASE, rewritten

#: Files of order rows, with sentences that the trees of their genre may lack.
PARSED_ROWS = ("captions", "chat", "dialogues", "wikinews")

T = TypeVar("T")


class Sort(IntEnum):
    """What kind of row it is. Each kind has its own weight in training."""

    PLAIN = 0
    #: The paper's reading of a coordination, which repeats most pairs of another row.
    COORDINATION = 1
    #: One of `ja_readings`, or a row with a stand-in for its subject.
    READING = 2
    #: It has を, から and に: common in generated text, and rare in the corpora.
    CHANGE = 3
    #: A short topic comes before a long clause, and needs a comma to stay out of it.
    PARTED_TOPIC = 4
    #: One of `ja_rewritings`.
    REWRITTEN = 5


class Source(NamedTuple):
    """`sorts` has the `Sort` of each group."""

    pairs: PairTable
    sorts: NDArray[np.uint8]


def cached(folder: Path | None, name: str, make: Callable[[], T]) -> T:
    """What `make` gives, or what it gave in an earlier run with the same folder."""
    if folder is None:
        return make()
    path = folder / f"{name}.pickle"
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        partial = path.with_suffix(".part")
        partial.write_bytes(pickle.dumps(make()))
        partial.replace(path)
    made: T = pickle.loads(path.read_bytes())
    return made


def gold_sources(corpora: Path) -> dict[str, Source]:
    """By treebank, all but the held-back tenth."""
    rows, trees = gold(corpora)[0], gold_trees(corpora)[0]
    return {name: encode_source(rows[name], trees.get(name, ())) for name in rows}


def parsed_sources(corpora: Path, trees: Path, cache: Path | None) -> Iterator[Source]:
    """The shards that are not held back, and the order rows of other sentences."""
    shards = ja_parse.shards(trees)
    training = [shard for shard in shards if not ja_parse.is_held_back(shard)]
    for shard in training:
        yield cached(cache, shard.stem, lambda path=shard: shard_source(path))
    files = {genre: corpora / "parsed" / f"{genre}.jsonl.xz" for genre in PARSED_ROWS}
    yield cached(cache, "rewritten", lambda: rewritten_source(training, files.values()))
    for genre, path in files.items():
        own = [shard for shard in shards if ja_parse.genre_of(shard) == genre]
        yield cached(cache, genre, lambda path=path, own=own: _further_rows(path, own))


def shard_source(shard: Path) -> Source:
    """The parser's conjuncts are too unsure for the paper's reading of them."""
    trees = list(ja_parse.read_trees(shard))
    rows = (row for tree in trees for row in examples(tree))
    return encode_source([row for row in rows if not is_coordination(row)], trees)


def rewritten_source(shards: Iterable[Path], files: Iterable[Path]) -> Source:
    """What `ja_rewritings` makes of the shards, and of files of order rows."""
    trees = (tree for shard in shards for tree in ja_parse.read_trees(shard))
    rows = (row for tree in trees for row in examples(tree, least=1))
    distinct = dict.fromkeys(rewritten(chain(rows, *map(read, files))))
    sorts = [_sort_of(row, Sort.REWRITTEN) for row in distinct]
    return Source(encode(distinct), np.array(sorts, np.uint8))


def encode_source(rows: Sequence[Example], trees: Iterable[Tree] = ()) -> Source:
    """The distinct rows, and the further readings of them and of the trees."""
    draw = random.Random(0)
    sorts = []

    def labelled() -> Iterator[Example]:
        # Each row is sorted just as it is encoded, while its analysis is still cached.
        for row in dict.fromkeys(rows):
            sorts.append(_sort_of(row, Sort.PLAIN))
            yield row
            unknown = sorts[-1] != Sort.COORDINATION and with_unknown_subject(row, draw)
            if unknown:
                sorts.append(_sort_of(unknown, Sort.READING))
                yield unknown
        for row in dict.fromkeys(row for tree in trees for row in readings(tree)):
            sorts.append(_sort_of(row, Sort.READING))
            yield row

    pairs = encode(labelled())
    return Source(pairs, np.array(sorts, np.uint8))


def joined(
    sources: Iterable[tuple[Source, float]], weights: Mapping[Sort, float]
) -> tuple[PairTable, Floats]:
    """One set of pairs, each weighed by its source and by the sort of its row."""
    by_sort = np.array([weights.get(sort, 1) for sort in Sort], np.float32)
    codes, places, groups, counts = [], [], [], []
    first_phrase = first_group = 0
    for (pairs, sorts), weight in sources:
        codes.append(pairs.codes)
        places.append(pairs.places + first_phrase)
        groups.append(pairs.groups + first_group)
        counts.append(by_sort[sorts[pairs.groups]] * np.float32(weight))
        first_phrase += len(pairs.codes)
        first_group += len(sorts)
    pairs = PairTable(
        np.concatenate(codes), np.concatenate(places), np.concatenate(groups)
    )
    return pairs, np.concatenate(counts)


def _further_rows(path: Path, shards: Sequence[Path]) -> Source:
    trees = (tree for shard in shards for tree in ja_parse.read_trees(shard))
    known = {row.modifiers for tree in trees for row in examples(tree)}
    return encode_source([row for row in read(path) if row.modifiers not in known])


def _sort_of(row: Example, otherwise: Sort) -> Sort:
    if is_coordination(row):
        return Sort.COORDINATION
    modifiers = phrases(row._replace(context=None))[:-1]
    commas = commas_of(row) or [False] * len(modifiers)
    parted = False
    for text, phrase, comma in zip(row.modifiers, modifiers, commas, strict=True):
        # A clause in て shares the topic as its subject, and is meant to.
        is_clause = phrase.role.endswith(CLAUSE) and phrase.role != f"て{CLAUSE}"
        if parted and is_clause and len(text) >= LONG_CLAUSE:
            return Sort.PARTED_TOPIC
        parted = parted or (comma and phrase.role == "は" and len(text) <= SHORT_PHRASE)
    return Sort.CHANGE if frame(modifiers).endswith("をからに") else otherwise
