"""Races threads, or forks, on one `Orderer`, in a process that has loaded nothing yet.

usage: racing.py {threads,fork} LANG

It prints how many answers it compared with those of an `Orderer` that has no cache.
"""

import faulthandler
import os
import random
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle, permutations

from realizer_order import Orderer, Phrase

WORDS = {
    "en": (["wooden", "old", "red", "big"], "table", "She bought a wooden old table."),
    "ja": (["テニスを", "太郎は", "昨日", "公園で"], "した", "テニスを太郎はした。"),
}
KINDS = ["material", "age", "colour", "size"]
THREADS, FORKS = 6, 6
#: Seconds after which a process counts as hung.
PATIENCE = 240


def jobs(orderer):
    """The same words come as a list, a record and a tree, so that they share a cache."""
    words, head, sentence = WORDS[orderer.lang]
    found, styles = [], cycle([None, *orderer.language.styles])
    for three in permutations(words, 3):
        record = dict(zip(KINDS, three, strict=False))
        tree = [Phrase(three[0], [three[1]]), three[2]]
        found += [
            partial(orderer.order, three, head),
            partial(orderer.order, three, head, pinned=[0]),
            partial(orderer.realize, record, head, style=next(styles)),
            partial(orderer.realize, tree, head, style=next(styles)),
        ]
    return [
        *found,
        partial(orderer.reorder, sentence),
        partial(orderer.reorder, f"<p>{sentence}</p>", format="html"),
        partial(orderer.reorder, f'["{sentence}"]', format="json", suggest=True),
        lambda: "".join(orderer.stream(f"- {sentence}\n", format="markdown")),
    ]


def answers(orderer, seed):
    """By each job's number. The seed sets the order in which they are run."""
    numbered = list(enumerate(jobs(orderer)))
    random.Random(seed).shuffle(numbered)
    return {number: job() for number, job in numbered}


def threads(shared):
    sys.setswitchinterval(1e-5)
    with ThreadPoolExecutor(THREADS) as pool:
        found = list(pool.map(partial(answers, shared), range(THREADS)))
    alone = answers(Orderer(shared.lang, cache_size=0), seed=0)
    assert found == [alone] * THREADS
    return THREADS * len(alone)


def fork(shared):
    """Each child is forked while two threads of the parent are at work."""
    alone, stop = answers(Orderer(shared.lang, cache_size=0), seed=0), threading.Event()

    def work(seed):
        while not stop.is_set():
            assert answers(shared, seed) == alone

    with ThreadPoolExecutor(2) as pool:
        workers = [pool.submit(work, seed) for seed in range(2)]
        statuses = [child_status(shared, alone, seed) for seed in range(FORKS)]
        stop.set()
    assert [worker.result() for worker in workers] == [None, None]
    assert statuses == [0] * FORKS, statuses
    return FORKS * len(alone)


def child_status(shared, expected, seed):
    if child := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    signal.alarm(PATIENCE // 2)
    status = 2
    try:
        status = int(answers(shared, seed) != expected)
    finally:
        os._exit(status)


if __name__ == "__main__":
    faulthandler.dump_traceback_later(PATIENCE, exit=True)
    race = {"threads": threads, "fork": fork}[sys.argv[1]]
    # So small a cache is turned over all the time.
    print(race(Orderer(sys.argv[2], cache_size=16)))
