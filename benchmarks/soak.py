"""Many calls of `order` in flat memory, and eight threads on one Orderer.

Exits with 1 if either fails.

usage: soak.py [--calls N] [LANG:BACKEND ...]
"""

import argparse
import random
import resource
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice

from realizer_order import Orderer

BACKENDS = ["en:ranker", "en:evidence", "ja:neural", "ja:maxent"]
THREADS, THREAD_GROUPS, THREAD_TEXTS = 8, 200, 6
#: Megabytes that the peak may grow by after the first fifth of the calls, in which
#: bounded caches fill.
GROWTH = 5
MODIFIERS = {
    "en": [
        "big",
        "small",
        "old",
        "new",
        "red",
        "dark blue",
        "wooden",
        "Italian",
        "very cheap",
        "14-inch",
    ],
    "ja": [
        "太郎は",
        "花子が",
        "本を",
        "友達に",
        "昨日",
        "東京で",
        "ゆっくり",
        "駅から",
        "三時に",
        "弟と",
    ],
}
HEADS = {"en": ["box", "tables", "car"], "ja": ["送った", "読む", "見せました"]}
#: A new word for every call, so that an unbounded cache would show.
NOVEL = {"en": "{}ish", "ja": "{}で"}
LETTERS = {
    "en": str.maketrans("0123456789", "badokerimu"),
    "ja": str.maketrans("0123456789", "アカサタナハマヤラワ"),
}

Group = tuple[list[str], str]


def groups(lang: str) -> Iterator[Group]:
    rng = random.Random(0)
    for number in count():
        novel = NOVEL[lang].format(str(number).translate(LETTERS[lang]))
        yield (
            [*rng.sample(MODIFIERS[lang], rng.choice((1, 1, 2, 3))), novel],
            rng.choice(HEADS[lang]),
        )


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        2**20 if sys.platform == "darwin" else 2**10
    )


def memory_is_flat(orderer: Orderer, calls: int) -> bool:
    stream, peaks, start = groups(orderer.lang), [], time.process_time()
    for _ in range(5):
        for modifiers, head in islice(stream, calls // 5):
            orderer.order(modifiers, head)
        peaks.append(peak_megabytes())
    print(
        f"  {calls:,} calls, {1e6 * (time.process_time() - start) / calls:.0f} µs of CPU each"
    )
    print("  peak MB after each fifth:", *(f"{peak:.1f}" for peak in peaks))
    return peaks[-1] - peaks[0] <= GROWTH


def threads_agree(orderer: Orderer) -> bool:
    cases = list(islice(groups(orderer.lang), THREAD_GROUPS))
    frame, space = (
        ("She sold the {} {}.", " ") if orderer.lang == "en" else ("{}{}。", "")
    )
    texts = [
        frame.format(space.join(known), head)
        for (*known, _), head in cases
        if len(known) > 1
    ][:THREAD_TEXTS]
    jobs = [
        *((orderer.rank, case) for case in cases),
        *((orderer.edits, (text,)) for text in texts),
    ]

    def answers(seed: int) -> dict[int, object]:
        return {
            at: jobs[at][0](*jobs[at][1])
            for at in random.Random(seed).sample(range(len(jobs)), len(jobs))
        }

    # The threads go first, so that they also race for whatever is loaded on first use.
    with ThreadPoolExecutor(THREADS) as pool:
        threaded = list(pool.map(answers, range(THREADS)))
    alone = answers(0)
    differing = sum(found[at] != alone[at] for found in threaded for at in alone)
    print(
        f"  {THREADS} threads: {differing} of {THREADS * len(jobs):,} answers differ from one thread's"
    )
    return not differing


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("backends", nargs="*", default=BACKENDS, metavar="LANG:BACKEND")
    parser.add_argument("--calls", type=int, default=1_000_000)
    arguments = parser.parse_args()
    if len(arguments.backends) > 1:
        # A process's peak never falls, so one backend's would hide the growth of the
        # next.
        command = [sys.executable, __file__, f"--calls={arguments.calls}"]
        return max(
            subprocess.run([*command, name], check=False).returncode != 0
            for name in arguments.backends
        )
    print(arguments.backends[0])
    orderer = Orderer(*arguments.backends[0].split(":"))
    flat = memory_is_flat(orderer, arguments.calls)
    sys.setswitchinterval(1e-4)
    return not (threads_agree(orderer) and flat)


if __name__ == "__main__":
    sys.exit(main())
