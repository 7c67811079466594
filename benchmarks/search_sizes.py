"""CPU time of the search on its hard case, random probabilities, against that at the
exact limit.

usage: search_sizes.py
"""

import math
import random
import time

from realizer_order.ordering import search
from realizer_order.plugin import PairScores

TRIALS = 10


def seconds(size: int) -> float:
    rng = random.Random(0)
    problems = [
        PairScores([rng.random() for _ in range(math.comb(size, 2))])
        for _ in range(TRIALS)
    ]
    start = time.process_time()
    for scores in problems:
        search.best(scores, size)
    return (time.process_time() - start) / TRIALS


if __name__ == "__main__":
    times = {size: seconds(size) for size in (3, 6, 12, 13, 32, 64)}
    for size, taken in times.items():
        print(
            f"{size:2} modifiers  {1000 * taken:7.2f} ms  {taken / times[search.EXACT_LIMIT]:.3f} of the exact limit"
        )
