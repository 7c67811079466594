"""Remake the table of Shaw and Hatzivassiloglou 1999 on our medical and news text, with
the exact closure.

A cell is pair accuracy in % (coverage), over every sighting in the held-back text. An
undecided pair counts half.
"""

import argparse
from pathlib import Path

import numpy as np

from benchmarks.exact_closure import Semiring, exact_direction
from realizer_order.corpus.counts import read_counts
from realizer_order_en.evidence import clustering, direct
from realizer_order_en.evidence.closure import Estimate
from realizer_order_en.evidence.sightings import Setting, sight

DOMAINS = ("medical", "news")
COLUMNS = (
    "Learnt on",
    "Tested on",
    "Setting",
    "Pairs",
    "Direct",
    "+ or-and",
    "+ max-min",
    "+ min-plus",
)
COLUMNS += ("+ clustering", "Clustering alone (pairs)")


def cell(directions: np.ndarray, times: np.ndarray) -> str:
    lead, coverage = np.average([directions, directions != 0], axis=1, weights=times)
    return f"{50 + 50 * lead:.2f} ({100 * coverage:.2f})"


def rows(domain: str, setting: Setting, args: argparse.Namespace) -> list[list[str]]:
    learnt = sight(read_counts(args.counts / f"en-{domain}.counts", "en"), setting)
    counts, options = (
        learnt.counts(),
        {"estimate": Estimate[args.estimate.upper()], "threshold": args.threshold},
    )
    accepted = direct.accepted(counts, args.threshold)
    members = clustering.members(learnt.seen, accepted)
    transitive = np.zeros((len(members),) * 2, np.int8)
    above = np.triu_indices(len(members), 1)
    transitive[above] = exact_direction(
        counts, members[above[0]], members[above[1]], Semiring.MIN_PLUS, **options
    )
    (classes,) = clustering.cluster(
        accepted, members, transitive - transitive.T, (args.classes,)
    )

    table = []
    for tested in sorted(DOMAINS, key=lambda other: other != domain):
        test = sight(
            read_counts(args.held / f"en-{tested}.counts", "en"),
            setting,
            learnt.words,
            learnt.forms,
        )
        known = np.maximum(test.first, test.second) < len(learnt.words)
        stages = [np.zeros(len(test.times), np.int64)]
        stages[0][known] = direct.look_up(
            accepted, test.first[known], test.second[known]
        )
        left = known & (stages[0] == 0)
        for semiring in Semiring:
            stages.append(stages[0].copy())
            stages[-1][left] = exact_direction(
                counts, test.first[left], test.second[left], semiring, **options
            )
        left = known & (stages[-1] == 0)
        stages.append(stages[-1].copy())
        stages[-1][left] = classes.direction(test.first[left], test.second[left])
        answered = test.times[left & (stages[-1] != 0)].sum()
        alone = (
            f"{100 * test.times[left & (stages[-1] > 0)].sum() / answered:.0f} ({answered})"
            if answered
            else "none"
        )
        names = [
            domain,
            tested,
            setting.name.lower().replace("_", " "),
            f"{test.times.sum():,}",
        ]
        table.append([*names, *(cell(stage, test.times) for stage in stages), alone])
    return table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "counts", type=Path, help="the folder with en-medical.counts and en-news.counts"
    )
    parser.add_argument(
        "held", type=Path, help="the folder with the same of the held-back text"
    )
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
    args = parser.parse_args()
    table = [
        row
        for setting in Setting
        for domain in DOMAINS
        for row in rows(domain, setting, args)
    ]
    for row in [
        COLUMNS,
        ["---"] * len(COLUMNS),
        *sorted(table, key=lambda row: row[0] != row[1]),
    ]:
        print(f"| {' | '.join(row)} |")


if __name__ == "__main__":
    main()
