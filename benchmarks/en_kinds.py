"""How well kinds are placed whose names, or whose sort of product, were never learnt.

The network for kinds is learnt again beside the shipped ranker, each time without one
fold, and tested on that fold of the typed titles. A cell is pair agreement in %.
"""

import argparse
from collections import Counter
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations

import numpy as np

from benchmarks.tables import print_table
from realizer_order.kit import hash_text
from realizer_order.plugin import Example, Request, read_model
from realizer_order_en.ranker.reasons import Steps
from realizer_order_en.ranker.scorer import SHIPPED, Ranker, load
from recipes import en_kinds
from recipes.en_ranker import add_sources, read_sources
from recipes.en_records import RecordMaker, listed_names, typed_titles

FOLDS = 3
#: Nearly every title opens with it, so it would hide the other kinds.
EASY = "brand"

#: Learns from these titles, and from made-up records without these names.
Learner = Callable[[Sequence[Example], Container[str]], Ranker]


def tally(
    ranker: Ranker, records: Sequence[Example], names: Container[str]
) -> Counter[str]:
    """The pairs with one of these names, and how many each method gets right."""
    counts: Counter[str] = Counter()
    for record in records:
        request = Request(record.modifiers, record.head, kinds=record.kinds)
        steps = map(Steps, *ranker.steps(request)[0])
        for (a, b), odds in zip(combinations(record.kinds, 2), steps, strict=True):
            if EASY not in (a, b) and (a in names or b in names):
                counts["pairs"] += 1
                counts["values"] += (1 + np.sign(odds.network)) / 2
                counts["kinds"] += (1 + np.sign(odds.kinds)) / 2
    return counts


def without(records: Sequence[Example], names: Container[str]) -> Iterator[Example]:
    """The records less these columns."""
    for record in records:
        columns = zip(record.kinds, record.modifiers, strict=True)
        kept = {kind: value for kind, value in columns if kind not in names}
        if len(kept) > 1:
            yield Example(tuple(kept.values()), record.head, kinds=tuple(kept))


def by_names(learn: Learner, titles: list[Example]) -> dict[str, Counter[str]]:
    """A fold is a share of the names, taken out of the titles and of the lists."""
    names = {*listed_names(), *(kind for title in titles for kind in title.kinds)}
    made_up = list(RecordMaker().make(en_kinds.MADE_UP // 10))
    real, listed = Counter[str](), Counter[str]()
    for fold in range(FOLDS):
        held = {name for name in names if hash_text(name) % FOLDS == fold} - {EASY}
        ranker = learn(list(without(titles, held)), held)
        real.update(tally(ranker, titles, held))
        listed.update(tally(ranker, made_up, held))
    return {"Names, in titles": real, "Names, in made-up records": listed}


def by_products(learn: Learner, titles: list[Example]) -> dict[str, Counter[str]]:
    """The titles are sorted by category, so a fold is a stretch of them."""
    names = {kind for title in titles for kind in title.kinds}
    counts: Counter[str] = Counter()
    for fold in range(FOLDS):
        start, end = (at * len(titles) // FOLDS for at in (fold, fold + 1))
        ranker = learn(titles[:start] + titles[end:], ())
        counts.update(tally(ranker, titles[start:end], names))
    return {"Categories, in titles": counts}


def _learn(
    described: en_kinds.NameWords, titles: Sequence[Example], held: Container[str]
) -> Ranker:
    made_up = list(RecordMaker(held).make(en_kinds.MADE_UP))
    arrays = en_kinds.fit_kinds(load(SHIPPED), described, titles, made_up)
    model = read_model(SHIPPED)
    return load(replace(model, arrays={**model.arrays, **arrays}))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_sources(parser)
    args = parser.parse_args()
    titles = typed_titles(args.titles)
    names = listed_names() + [kind for title in titles for kind in title.kinds]
    described = en_kinds.describe_words(load(SHIPPED), *read_sources(args), names)
    learn = partial(_learn, described)
    results = by_names(learn, titles) | by_products(learn, titles)
    rows = [
        [
            held_out,
            counts["pairs"],
            *(100 * counts[by] / max(counts["pairs"], 1) for by in ("values", "kinds")),
        ]
        for held_out, counts in results.items()
    ]
    print_table("", ["Held out", "Pairs", "By values alone", "With kinds"], rows)


if __name__ == "__main__":
    main()
