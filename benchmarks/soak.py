"""Many calls of `order` in flat memory, and eight threads on one `Orderer`.

usage: python -m benchmarks.soak [--calls N] [LANG:BACKEND ...]

Exits with 1 if memory grows, or if a thread's answer differs from that of one alone.
"""

import argparse
import random
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count, islice
from typing import NamedTuple

from benchmarks.processes import call
from benchmarks.starts import peak_megabytes
from benchmarks.tables import print_table
from realizer_order import Orderer

BACKENDS = ["en:ranker", "en:evidence", "ja:neural", "ja:maxent"]
BACKENDS += ["fr:universal", "es:universal", "pt:universal"]
THREADS, THREAD_GROUPS, THREAD_TEXTS = 8, 200, 6
#: Megabytes that the peak may grow by after the first fifth of the calls, in which
#: bounded caches fill.
GROWTH = 5


class Words(NamedTuple):
    """`novel` and `letters` spell a new word from each number, so that an unbounded
    cache would show."""

    modifiers: str
    heads: list[str]
    novel: str
    letters: str
    #: Empty for a language that has no reader.
    sentence: str = ""
    space: str = ""


WORDS = {
    "en": Words(
        "big,small,old,new,red,dark blue,wooden,Italian,very cheap,14-inch",
        ["box", "tables", "car"],
        novel="{}ish",
        letters="badokerimu",
        sentence="She sold the {} {}.",
        space=" ",
    ),
    "ja": Words(
        "太郎は,花子が,本を,友達に,昨日,東京で,ゆっくり,駅から,三時に,弟と",
        ["送った", "読む", "見せました"],
        novel="{}で",
        letters="アカサタナハマヤラワ",
        sentence="{}{}。",
        space="",
    ),
    "fr": Words("petit,vieux,rouge,en {x},(usé)", ["livre"], "{}ique", "badokerimu"),
    "es": Words("bueno,viejo,rojo,de %s,(roto)", ["libro"], "{}ico", "badokerimu"),
    "pt": Words("bom,velho,azul,de {x},(roto)", ["livro"], "{}ico", "badokerimu"),
}


def groups(lang: str) -> Iterator[tuple[list[str], str]]:
    """Endless modifiers with their head. The last modifier is a new word."""
    words, draw = WORDS[lang], random.Random(0)
    modifiers = words.modifiers.split(",")
    letters = str.maketrans("0123456789", words.letters)
    for number in count():
        novel = words.novel.format(str(number).translate(letters))
        known = draw.sample(modifiers, draw.choice((1, 1, 2, 3)))
        yield [*known, novel], draw.choice(words.heads)


def peaks(orderer: Orderer, calls: int) -> list[float]:
    """The peak memory after the first fifth of the calls, and after all of them."""
    stream, found = groups(orderer.lang), []
    for part in (calls // 5, calls - calls // 5):
        for modifiers, head in islice(stream, part):
            orderer.order(modifiers, head)
        found.append(peak_megabytes())
    return found


def jobs_of(orderer: Orderer) -> list[partial[object]]:
    """Groups to rank, and sentences to mend."""
    words = WORDS[orderer.lang]
    cases = list(islice(groups(orderer.lang), THREAD_GROUPS))
    texts = [
        words.sentence.format(words.space.join(modifiers[:-1]), head)
        for modifiers, head in cases
        if words.sentence and len(modifiers) > 2
    ]
    ranking = [partial(orderer.rank, *case) for case in cases]
    return ranking + [partial(orderer.edits, text) for text in texts[:THREAD_TEXTS]]


def differing_answers(shared: Orderer) -> int:
    """The answers are compared with those of another `Orderer`, which has no cache."""

    def answers(orderer: Orderer, seed: int) -> dict[int, object]:
        jobs = list(enumerate(jobs_of(orderer)))
        random.Random(seed).shuffle(jobs)
        return {place: job() for place, job in jobs}

    # The threads go first, so that they also race for whatever is loaded on first use.
    sys.setswitchinterval(1e-4)
    with ThreadPoolExecutor(THREADS) as pool:
        threaded = list(pool.map(partial(answers, shared), range(THREADS)))
    alone = answers(Orderer(shared.lang, shared.backend, cache_size=0), seed=0)
    return sum(found[place] != alone[place] for found in threaded for place in alone)


def soak(name: str, calls: int) -> tuple[float, float, int]:
    """The two peaks, and the number of answers that differ."""
    orderer = Orderer(*name.split(":"))
    early, late = peaks(orderer, calls)
    return early, late, differing_answers(orderer)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("backends", nargs="*", default=BACKENDS, metavar="LANG:BACKEND")
    parser.add_argument("--calls", type=int, default=1_000_000)
    args = parser.parse_args()
    # A process's peak never falls, so each backend gets a process of its own.
    table = [[f"`{name}`", *call(soak, name, args.calls)] for name in args.backends]
    header = ["Backend", "Peak MB after a fifth", "at the end"]
    header.append(f"Answers of {THREADS} threads that differ")
    print_table(f"{args.calls:,} calls, each with a new word", header, table)
    if any(late - early > GROWTH or differing for _, early, late, differing in table):
        raise SystemExit(1)


if __name__ == "__main__":
    main()
