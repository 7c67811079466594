"""The CPU time of a Japanese `order` call on three short phrases.

usage: python -m benchmarks.ja_speed [--groups N] [--rounds N]

No group comes twice, so no answer is remembered. Their phrases either recur, as a
generator's do, or are all new. Each round is a new process, the contestants take
turns, and the best round counts.
"""

import argparse
import random
from collections.abc import Iterator
from itertools import product
from time import process_time

from benchmarks.processes import call
from benchmarks.tables import print_table
from realizer_order import Orderer

PEOPLE = ["太郎", "花子", "姉", "先生", "部長", "彼", "私", "学生", "医者", "友人"]
PLACES = ["公園", "駅前", "学校", "会社", "店", "図書館", "家", "病院", "庭", "空港"]
THINGS = ["本", "傘", "資料", "手紙", "写真", "地図", "薬", "花", "荷物", "切符"]
VERBS = ["見た", "探した", "買った", "選んだ", "借りた", "運んだ", "拾った", "捨てた"]
_WARM_UP = 20

Group = tuple[list[str], str]


def groups(size: int, recurring: bool) -> Iterator[Group]:
    """A number in front makes each modifier new."""
    draw = random.Random(0)
    choices = draw.sample(list(product(PEOPLE, PLACES, THINGS, VERBS)), size)
    for number, (person, place, thing, verb) in enumerate(choices):
        prefix = "" if recurring else f"第{number}"
        modifiers = [f"{person}は", f"{place}で", f"{thing}を"]
        yield [prefix + modifier for modifier in draw.sample(modifiers, 3)], verb


def milliseconds(backend: str, size: int) -> list[float]:
    """For one group: with recurring phrases, and with new ones."""
    orderer = Orderer("ja", backend)
    times = []
    for recurring in (True, False):
        work = list(groups(_WARM_UP + size, recurring))
        for group in work[:_WARM_UP]:
            orderer.order(*group)
        start = process_time()
        for group in work[_WARM_UP:]:
            orderer.order(*group)
        times.append(1000 * (process_time() - start) / size)
    return times


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--groups", type=int, default=1000)
    parser.add_argument("--rounds", type=int, default=5)
    args = parser.parse_args()
    rounds: dict[str, list[list[float]]] = {"neural": [], "maxent": []}
    for _ in range(args.rounds):
        for backend, times in rounds.items():
            times.append(call(milliseconds, backend, args.groups))
    best = {
        name: list(map(min, zip(*times, strict=True))) for name, times in rounds.items()
    }
    base_recurring, base_new = next(iter(best.values()))
    print_table(
        "Milliseconds a group, and as a ratio to the first row",
        ["Backend", "Recurring phrases", "Ratio", "New phrases", "Ratio"],
        [
            [name, recurring, recurring / base_recurring, new, new / base_new]
            for name, (recurring, new) in best.items()
        ],
        decimals=2,
    )


if __name__ == "__main__":
    main()
