"""CPU time of the search on its hard case, random probabilities.

usage: python -m benchmarks.search_sizes
"""

import argparse
import math
import random
import time

from benchmarks.tables import print_table
from realizer_order.ordering import search
from realizer_order.plugin import PairScores

SIZES = (3, 6, search.EXACT_LIMIT, search.EXACT_LIMIT + 1, 32, 64)


def milliseconds(size: int, trials: int) -> float:
    """The mean time to find the best order of so many modifiers."""
    draw, pairs = random.Random(0), range(math.comb(size, 2))
    problems = [PairScores([draw.random() for _ in pairs]) for _ in range(trials)]
    start = time.process_time()
    for scores in problems:
        search.best(scores, size)
    return 1000 * (time.process_time() - start) / trials


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=10)
    args = parser.parse_args()
    times = [milliseconds(size, args.trials) for size in SIZES]
    header = ["Modifiers", *map(str, SIZES)]
    print_table("The search", header, [["ms", *times]], decimals=2)


if __name__ == "__main__":
    main()
