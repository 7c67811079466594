"""Remake the table of Shaw and Hatzivassiloglou 1999 on our medical and news text.

It uses the exact closure. A cell is pair accuracy in % (coverage), over every sighting
in the held-back text. An undecided pair counts half.
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.exact_closure import Semiring, exact_direction
from benchmarks.tables import Cell, print_table
from realizer_order.learning.counts import read_counts
from realizer_order.plugin import Example
from realizer_order_en.evidence import clustering, direct
from realizer_order_en.evidence.closure import Estimate
from realizer_order_en.evidence.sightings import Integers, PairCounts, Setting, sight

DOMAINS = ("medical", "news")
HEADER = (
    *("Learnt on", "Tested on", "Setting", "Pairs", "Direct"),
    *(f"+ {semiring.value}" for semiring in Semiring),
    "+ clustering",
)


def single_words(examples: Mapping[Example, int]) -> Counter[Example]:
    """The phrases as the paper has them: single words, and no numbers.

    A unit such as "50 year" or "very old" is cut to its last word, whose tag it has.
    """
    phrases: Counter[Example] = Counter()
    for example, count in examples.items():
        last_words = [unit.split()[-1] for unit in example.modifiers]
        kept = [
            (word, label)
            for word, label in zip(last_words, example.labels, strict=True)
            if any(map(str.isalpha, word))
        ]
        if kept:
            words, labels = zip(*kept, strict=True)
            phrases[Example(words, example.head, labels="".join(labels))] += count
    return phrases


class Method:
    """The paper's three stages, learnt from one domain in one setting."""

    def __init__(self, learnt: PairCounts, args: argparse.Namespace) -> None:
        counts = learnt.counts()
        self._known = len(learnt.words)
        self._accepted = direct.accepted(counts, args.threshold)
        self._closure = partial(
            exact_direction,
            counts,
            estimate=Estimate[args.estimate.upper()],
            threshold=args.threshold,
        )
        members = clustering.members(learnt.seen, self._accepted)
        rows, columns = np.triu_indices(len(members), 1)
        transitive = np.zeros((len(members), len(members)), np.int8)
        transitive[rows, columns] = self._closure(
            members[rows], members[columns], Semiring.MIN_PLUS
        )
        (self._classes,) = clustering.cluster(
            self._accepted, members, transitive - transitive.T, (args.classes,)
        )

    def directions(self, test: PairCounts) -> Iterator[Integers]:
        """For each column: 1 for a right pair, -1 for a wrong one, 0 if undecided."""
        a, b = test.first, test.second
        known = np.maximum(a, b) < self._known
        directly = np.zeros(len(a), np.int64)
        directly[known] = direct.look_up(self._accepted, a[known], b[known])
        yield directly

        left = known & (directly == 0)
        closed = {}
        for semiring in Semiring:
            closed[semiring] = directly.copy()
            closed[semiring][left] = self._closure(a[left], b[left], semiring)
            yield closed[semiring]

        clustered = closed[Semiring.MIN_PLUS].copy()
        left = known & (clustered == 0)
        clustered[left] = self._classes.direction(a[left], b[left])
        yield clustered


def cell(directions: Integers, times: Integers) -> str:
    """Accuracy (coverage)."""
    if not len(times):
        return ""
    lead, coverage = np.average([directions, directions != 0], axis=1, weights=times)
    return f"{50 + 50 * lead:.2f} ({100 * coverage:.2f})"


def rows(args: argparse.Namespace) -> Iterator[list[Cell]]:
    """Each domain is tested on itself, and then on the other."""

    def read(folder: Path, domain: str) -> Counter[Example]:
        return single_words(read_counts(folder / f"en-{domain}.counts", "en"))

    for domain, other in (DOMAINS, DOMAINS[::-1]):
        examples = read(args.counts, domain)
        for setting in Setting:
            learnt = sight(examples, setting)
            method = Method(learnt, args)
            name = setting.name.lower().replace("_", " ")
            for tested in (domain, other):
                held = read(args.held, tested)
                test = sight(held, setting, learnt.words, learnt.forms)
                cells = [cell(column, test.times) for column in method.directions(test)]
                yield [domain, tested, name, int(test.times.sum()), *cells]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("counts", type=Path, help="the folder that en_count wrote")
    parser.add_argument("held", type=Path, help="the same of the held-back text")
    parser.add_argument(
        "--threshold", type=float, default=direct.THRESHOLD, help="of the binomial test"
    )
    parser.add_argument(
        "--estimate",
        choices=["test", "share"],
        default="test",
        help="an arc is 1 - p, or m / n",
    )
    parser.add_argument("--classes", type=int, default=32)
    print_table("", HEADER, rows(parser.parse_args()), labels=3)


if __name__ == "__main__":
    main()
