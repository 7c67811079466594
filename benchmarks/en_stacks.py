"""Complete agreement on stacks of attributes whose words no made-up phrase holds.

The stacks are drawn from recipes/en_withheld.toml in the grammars' order, so they are
model-labelled. They show how well the ranker tells a word's class without being told.
"""

import argparse
import random
from collections.abc import Iterator

from benchmarks.tables import print_table
from realizer_order import Orderer

HEADS = ("bag", "boots", "bowl", "box", "chair", "coat", "hat", "table")
SIZES = (2, 3, 4, 5)

Stack = tuple[list[str], str]


def stacks(size: int, count: int) -> Iterator[Stack]:
    """Each has one word of each of `size` classes."""
    from recipes.en_attributes import read_classes

    classes, chance = list(read_classes("en_withheld").values()), random.Random(size)
    for _ in range(count):
        places = sorted(chance.sample(range(len(classes)), size))
        yield [chance.choice(classes[at]) for at in places], chance.choice(HEADS)


def agreement(sets: list[list[Stack]], backend: str) -> list[float]:
    """In % for each set, from shuffled input."""
    orderer, chance, shares = Orderer(backend=backend), random.Random(0), []
    for rows in sets:
        right = [
            orderer.order(chance.sample(words, len(words)), head) == words
            for words, head in rows
        ]
        shares.append(100 * sum(right) / len(right))
    return shares


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stacks", type=int, default=1000, help="of each size")
    args = parser.parse_args()
    sets = [list(stacks(size, args.stacks)) for size in SIZES]
    rows = [[f"`{name}`", *agreement(sets, name)] for name in ("evidence", "ranker")]
    print_table("", ["Modifiers", *map(str, SIZES)], rows)


if __name__ == "__main__":
    main()
