"""Complete agreement on model-labelled stacks, as lists and as records.

The stacks are drawn in the textbooks' order, from the lexicon's words and from rare
ones that it lacks. A record names some of its kinds plainly, and the others as a game
might. The phrases are those of benchmarks/en_phrases.txt.
"""

import argparse
import random
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from benchmarks.tables import print_table
from realizer_order import Orderer
from realizer_order_en.lexicon import entries

HEADS = ("bag", "boots", "bowl", "box", "chair", "coat", "hat", "table")
SIZES = (2, 3, 4, 5)
#: Names that say nothing plain about a class.
ODD_KINDS = {
    "opinion": "vibe",
    "size": "build",
    "age": "generation",
    "shape": "form",
    "colour": "coat",
    "origin": "faction",
    "material": "base",
    "purpose": "role",
}

Record = tuple[dict[str, str], str | None]


def records(
    words: Mapping[str, Sequence[str]], size: int, count: int
) -> Iterator[Record]:
    """Each has one word of each of `size` classes."""
    chance, names = random.Random(size), list(ODD_KINDS)
    for _ in range(count):
        chosen = sorted(chance.sample(names, size), key=names.index)
        kinds = [chance.choice([name, ODD_KINDS[name]]) for name in chosen]
        values = [chance.choice(words[name]) for name in chosen]
        yield dict(zip(kinds, values, strict=True)), chance.choice(HEADS)


def agreement(orderer: Orderer, rows: Sequence[Record], *, typed: bool) -> float:
    """In %, from shuffled input."""
    chance, right = random.Random(0), 0
    for record, head in rows:
        given = dict(chance.sample(list(record.items()), len(record)))
        if typed:
            right += list(orderer.order(given, head)) == list(record)
        else:
            right += orderer.order([*given.values()], head) == [*record.values()]
    return 100 * right / len(rows)


def main() -> None:
    from recipes.en_ranker import read_phrases

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stacks", type=int, default=1000, help="of each size")
    parser.add_argument("--model", help="in place of the shipped ranker")
    args = parser.parse_args()
    orderer, here = Orderer(model=args.model), Path(__file__)
    texts = tomllib.loads(here.with_suffix(".toml").read_text("utf-8"))
    rare = {c: [w.replace("_", " ") for w in text.split()] for c, text in texts.items()}
    listed = {c: [w for w, own in entries().items() if own == (c,)] for c in ODD_KINDS}
    table = []
    for name, words in {"listed": listed, "unlisted": rare}.items():
        sets = [list(records(words, size, args.stacks)) for size in SIZES]
        for form in ("Lists", "Records"):
            shares = [agreement(orderer, rows, typed=form != "Lists") for rows in sets]
            table.append([f"{form} of {name} words", *shares])
    print_table("", ["Modifiers", *map(str, SIZES)], table)
    phrases = [
        ({text: text for text in phrase.modifiers}, phrase.head)
        for phrase in read_phrases(here.with_name("en_phrases.txt"))
    ]
    print(f"{len(phrases)} phrases: {agreement(orderer, phrases, typed=False):.1f}")


if __name__ == "__main__":
    main()
