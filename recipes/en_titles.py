"""Learn the title model: where each attribute of a product stands, and on which side.

usage: python -m recipes.en_titles COUNTS CORPORA/en MODEL

It learns from real titles, and from titles made up from en_titles.toml, which cover far
more trades and follow what marketplaces tell sellers. COUNTS is the folder that
en_count wrote, and gives the compounds. One feature is the shipped ranker's order.
"""

import argparse
import json
import lzma
import random
import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from realizer_order.kit import BoundPairs
from realizer_order.learning.counts import read_counts
from realizer_order.plugin import Example, Model, usual_kind
from realizer_order_en.lexicon import CLASSES, entries, listed_classes
from realizer_order_en.ranker import scorer
from realizer_order_en.titles.backend import VERSION
from realizer_order_en.titles.model import ANY_HEAD, Titles, head_words

PLAN = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
#: Titles made up for each trade, the weight of one beside a real title, and the L2.
TITLES, MADE_UP_WEIGHT, PENALTY = 200, 0.1, 1.0
#: The shares of made-up titles that are plain lists, and that have an unknown head.
LISTS, NEW_HEADS = 0.15, 0.15
#: The share of names that say nothing, so that the value must decide.
VAGUE = 0.08
#: Shops file the word next to the head under any of these.
LOOSE_NAMES, LOOSE = ("feature", "style", "type", "category", "function", "design"), 0.2
#: The classes whose words may stand in for each other, and how often they do.
OPEN_CLASSES = ("colour", "material", "pattern", "shape", "origin", "brand", "purpose")
OTHER_WORDS = 0.25
#: A compound is in this many phrases, and a word that often makes one has so many
#: heads.
MIN_COMPOUND, MANY_HEADS = 2, 8
#: A noun of these classes describes any head, and makes no compound with it.
DESCRIBING = frozenset(CLASSES) - {"type", "purpose", "scope"}
#: The titles made up around the corpora's compounds count as so many trades.
COMPOUNDS = 15

#: A modifier and its head.
Pair = tuple[str, str]


class Slot(NamedTuple):
    """One place in a trade's titles."""

    names: list[str]
    values: list[str]


class Trade(NamedTuple):
    """The first `before` slots precede the head."""

    family: str
    heads: list[str]
    slots: list[Slot]
    before: int
    share: int


def read_trades() -> list[Trade]:
    columns = {key: _slot(line, {}) for key, line in PLAN["columns"].items()}
    trades = []
    for trade in PLAN["trade"]:
        lines = trade["slots"].splitlines()
        slots = [_slot(line, columns) for line in lines if line != "*"]
        heads, share = trade["heads"].split(", "), trade.get("share", 1)
        trades.append(Trade(trade["family"], heads, slots, lines.index("*"), share))
    return trades


def _slot(line: str, columns: dict[str, Slot]) -> Slot:
    names, _, values = line.partition(": ")
    slot = Slot([], values.split(", ") if values else [])
    for name in names.split(", "):
        slot.names.extend(columns[name].names if name in columns else [name])
        if not slot.values:
            slot.values.extend(columns[name].values)
    return slot


def made_up(trade: Trade, draw: random.Random) -> Example:
    """A title with a few of the trade's slots."""
    size = min(draw.randint(1, 6), len(trade.slots))
    places = set(draw.sample(range(len(trade.slots)), size))
    if draw.random() < 0.5:
        places.add(next(iter(_brands(trade)), 0))
    record: dict[str, tuple[str, bool]] = {}
    for at in sorted(places):
        slot = trade.slots[at]
        name = draw.choice(slot.names)
        if draw.random() < VAGUE:
            name = _unknown(draw)
        elif at == trade.before - 1 and draw.random() < LOOSE:
            name = draw.choice(LOOSE_NAMES)
        record.setdefault(name, (_value(slot, draw), at < trade.before))
    head = draw.choice(trade.heads)
    if draw.random() < NEW_HEADS:
        head = _unknown(draw)
    is_list = draw.random() < LISTS
    if is_list:
        record = {name: _in_list(name, *said) for name, said in record.items()}
        record = dict(sorted(record.items(), key=lambda item: not item[1][1]))
    values, sides = zip(*record.values(), strict=True)
    kinds = () if is_list else tuple(record)
    return Example(values, head, kinds=kinds, before=sum(sides), style="title")


def _value(slot: Slot, draw: random.Random) -> str:
    """Now and then any word of the same class, so that the class is learnt."""
    value = draw.choice(slot.values)
    classes = listed_classes(value)
    if classes and classes[0] in OPEN_CLASSES and draw.random() < OTHER_WORDS:
        return draw.choice(_words_of(classes[0]))
    return value


@cache
def _words_of(name: str) -> list[str]:
    return [word for word, classes in entries().items() if classes[0] == name]


def _brands(trade: Trade) -> Iterator[int]:
    return (at for at, slot in enumerate(trade.slots) if "brand" in slot.names)


def _in_list(name: str, value: str, is_before: bool) -> tuple[str, bool]:
    """Nothing in a list says that a word picks a variant, so words stay in front."""
    is_word = value.replace(" ", "").isalpha() and not value.isupper()
    return value, is_before or (is_word and usual_kind(name) != "container")


def _unknown(draw: random.Random) -> str:
    return f"unknown{draw.choice('abcdefghijklmnopqrtuvwxyz')}"


def real_titles(path: Path) -> list[Example]:
    return [
        Example(
            tuple(row["attributes"].values()),
            row["head"],
            kinds=tuple(row["attributes"]),
            before=row["before"],
            style="title",
        )
        for row in read_rows(path)
    ]


def headed_titles(path: Path, real: list[Example]) -> Iterator[Example]:
    """The typed titles that are not `real` ones, but have one of their heads.

    A value that holds the head, as "herbal tea" does, gives it up.
    """
    heads = Counter(example.head.lower() for example in real if example.head)
    common = sorted((head for head in heads if heads[head] > 1), key=len, reverse=True)
    finder = re.compile(rf"\b(?:{'|'.join(map(re.escape, common))})\b", re.IGNORECASE)
    for row in read_rows(path):
        title = row["title"]
        if any(all(text in title for text in (*x.modifiers, x.head)) for x in real):
            continue
        spans = {
            kind: (at, at + len(value))
            for kind, value in row["attributes"].items()
            if (at := title.find(value)) >= 0
        }
        head = finder.search(title, spans.get("brand", (0, 0))[1])
        if not head:
            continue
        placed = []
        for kind, (start, end) in spans.items():
            if start < head.end() and end > head.start():
                start, end = (
                    (start, head.start()) if start < head.start() else (head.end(), end)
                )
            if text := title[start:end].strip(" ,-"):
                placed.append((start, text, kind))
        if placed:
            starts, texts, kinds = zip(*sorted(placed), strict=True)
            before = sum(start < head.start() for start in starts)
            yield Example(texts, head[0], kinds=kinds, before=before, style="title")


def read_rows(path: Path) -> list[dict]:
    with lzma.open(path, "rt", encoding="utf-8") as lines:
        return list(map(json.loads, lines))


def compounds(counts: Path) -> list[Pair]:
    """The nouns and gerunds that the corpora show next to a head."""
    seen: Counter[Pair] = Counter()
    for path in sorted(counts.glob("en-*.counts")):
        for example, times in read_counts(path, "en").items():
            word, nouns = example.modifiers[-1].lower(), head_words(example.head or "")
            is_noun = example.labels.endswith(("N", "S")) or word.endswith("ing")
            describes = not DESCRIBING.isdisjoint(listed_classes(word)[:1])
            if is_noun and nouns and word.isalpha() and not describes:
                seen[word, nouns[-1]] += times
    return sorted(pair for pair, times in seen.items() if times >= MIN_COMPOUND)


def around_compound(word: str, head: str, trade: Trade, draw: random.Random) -> Example:
    """A title of the trade for the thing that this compound names.

    Half have another head, since most compounds are not in the corpora.
    """
    last = trade.before - 1
    slots = [*trade.slots[:last], *trade.slots[trade.before :]]
    title = made_up(trade._replace(slots=slots, before=last), draw)
    name = draw.choice([*trade.slots[last].names, *LOOSE_NAMES, _unknown(draw)])
    values, kinds, at = list(title.modifiers), list(title.kinds), title.before or 0
    values.insert(at, word)
    if kinds:
        kinds.insert(at, name)
    head = draw.choice([head, title.head or head])
    return Example(tuple(values), head, kinds=tuple(kinds), before=at + 1)


def learn(pairs: list[Pair], real: list[Example], size: int = TITLES) -> Titles:
    trades, draw = read_trades(), random.Random(0)
    listed = [(trade.family, trade.heads) for trade in trades if trade.family]
    listed += [(name, heads.split(",")) for name, heads in PLAN["families"].items()]
    families: dict[str, str] = {}
    for family, heads in listed:
        for head in heads:
            families.setdefault(" ".join(head_words(head)[-2:]), family)
    made = [made_up(trade, draw) for trade in trades for _ in range(size * trade.share)]
    products = [(word, head) for word, head in pairs if head in families]
    for word, head in draw.choices(products, k=COMPOUNDS * size * bool(products)):
        selling = [trade for trade in trades if trade.family == families[head]]
        made.append(around_compound(word, head, draw.choice(selling), draw))
    heads = Counter(word for word, _ in pairs)
    known = BoundPairs(
        [*pairs, *((x, ANY_HEAD) for x in heads if heads[x] >= MANY_HEADS)]
    )
    examples = [*((x, 1.0) for x in real), *((x, MADE_UP_WEIGHT) for x in made)]
    untrained = Titles(families=families, compounds=known)
    return untrained.learn(examples, scorer.load(scorer.SHIPPED), PENALTY)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("counts", type=Path)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("model", type=Path)
    parser.add_argument(
        "--size", type=int, default=TITLES, help="titles for each trade"
    )
    args = parser.parse_args()
    real = real_titles(args.corpora / "whole_titles.jsonl.xz")
    real += list(headed_titles(args.corpora / "typed_titles.jsonl.xz", real))
    titles = learn(compounds(args.counts), real, args.size)
    model = Model(backend="titles", lang="en", version=VERSION, arrays=titles.arrays())
    model.save(args.model)


if __name__ == "__main__":
    main()
